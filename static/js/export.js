// Follows an export's progress, then saves its file and lists what was left out.
const part = (name) => document.getElementById(`export-${name}`);

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const [first, ...others] = read.value.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function lastLine() {
  for await (const line of linesOf(await fetch("?progress"))) {
    if (line.content || line.refusal) return line;
    part("progress").max = line.steps;
    part("progress").value = line.done;
  }
  throw new Error("The reply ended before the file.");
}

function save({ content, left_out: leftOut }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const link = part("file");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.hidden = false;
  link.click();
  part("status").textContent = `The file ${link.download} is ready. Look in your downloads.`;
  for (const sentence of leftOut) {
    const item = document.createElement("li");
    item.textContent = sentence;
    part("left-out").querySelector("ul").append(item);
  }
  part("left-out").hidden = !leftOut.length;
}

try {
  const line = await lastLine();
  if (line.refusal) part("status").textContent = line.refusal;
  else save(line);
} catch {
  part("status").textContent =
    "The export was cut off, and no file was made. Check the connection and try again.";
  part("retry").hidden = false;
}
part("progress").hidden = true;
