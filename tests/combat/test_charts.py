import re

from django.template.loader import render_to_string

from catalog.stats.rolls import Roll
from combat import charts
from combat.rules.distributions import of_roll

TWO_D4 = [0, 0, 1 / 16, 2 / 16, 3 / 16, 4 / 16, 3 / 16, 2 / 16, 1 / 16]


def drawn(chart):
    return render_to_string(chart.template, {"chart": chart})


def heights(path):
    return [int(height) for height in re.findall(r"v-(\d+)", path)]


def test_results_from_the_mark_up_stand_out():
    chart = charts.distribution(of_roll(Roll(2, 4)), mark=6, mark_label="6 HP")
    assert heights(chart.below) == [25, 50, 75, 100]
    assert heights(chart.reaching) == [75, 50, 25]
    assert (chart.low, chart.high, chart.mark_x) == ("2", "8", "57.14%")
    assert "Damage: 5.0 on average, 6 or more 38%." in drawn(chart)


def test_a_miss_is_told_but_not_drawn():
    chart = charts.distribution([0.9, 0.05, 0.05])
    assert heights(chart.below) == [100, 100]
    assert "none 90%" in chart.summary


def test_a_wide_distribution_is_binned_with_an_edge_at_the_mark():
    chart = charts.distribution([0] + [1 / 3000] * 3000, mark=1000)
    assert chart.bins <= charts.MOST_BINS + 1
    assert len(heights(chart.reaching)) == 32


def test_multiplied_dice_leave_no_gaps():
    tripled = [TWO_D4[value // 3] if value % 3 == 0 else 0 for value in range(25)]
    assert charts.distribution(tripled).bins == 7


def test_a_mark_far_out_of_reach_is_pointed_to():
    chart = charts.distribution(TWO_D4, mark=5100)
    assert (chart.mark_x, chart.mark_label, chart.reaching) == ("100.00%", "5,100 →", "")


def test_no_damage_draws_nothing():
    assert drawn(charts.distribution([1.0], mark=4)).strip() == ""


def test_columns_scale_to_the_tallest_and_give_their_figures():
    chart = charts.columns("Rounds", [("1", 0.2), ("2", 0.8), ("3", 0)])
    assert [column.height for column in chart.columns] == ["25.0", "100.0", "0.0"]
    assert re.search(r'<th scope="row">2</th>\s*<td>80%</td>', drawn(chart))


def test_bars_take_a_word_for_an_unknown_and_keep_labels_as_text():
    page = drawn(charts.grouped_bars("Odds", ["Hit", "Drop"], [("<b>Rifle</b>", [0.5, "Not known"])]))
    assert 'width="50.00%"' in page
    assert "<i>Not known</i>" in page
    assert "&lt;b&gt;Rifle" in page


def test_a_top_bar_that_stands_for_more_says_so():
    chart = charts.distribution(of_roll(Roll(4, 6)).capped(10), mark=5, ceiling=10)
    assert chart.high == "10 or more"
    assert chart.summary.startswith("Damage: at least 9.8 on average")
    assert charts.distribution(TWO_D4, mark=5, ceiling=10).high == "8"
