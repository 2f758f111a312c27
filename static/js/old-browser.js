// Tells an old browser that it is too old. It is written in ES5, so that such a browser can run it.
(function () {
  var NOTICE = "This browser is too old for swgm, so pages may look wrong or do nothing. " +
    "Use Safari 16.4 (iOS 16.4), Chrome or Edge 117, Firefox 121, or anything newer.";

  // The newest feature that the pages use, for each family of browsers.
  var FEATURES = {
    chrome: function () {
      return CSS.supports("(grid-template-rows: subgrid)");
    },
    firefox: function () {
      return CSS.supports("selector(:has(a))");
    },
    // It came in the same version as `@media not (...)`, and is simpler to test.
    safari: function () {
      var form = document.createElement("form");
      var button = form.appendChild(document.createElement("button"));
      button.name = "pressed";
      return new FormData(form, button).has("pressed");
    },
  };

  function isRecent() {
    try {
      return FEATURES.chrome() && FEATURES.firefox() && FEATURES.safari();
    } catch (missing) {
      return false;
    }
  }

  if (isRecent()) return;
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.id = "old-browser";
    notice.setAttribute("role", "alert");
    notice.textContent = NOTICE;
    document.body.insertBefore(notice, document.body.firstChild);
  });
})();
