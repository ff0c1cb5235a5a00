import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh_action.spoken import spoken


@pytest.mark.parametrize(
    ("caption", "said"),
    [
        (
            "$n^2$ grows faster than $x_i$, and it costs $5",
            "n squared grows faster than x sub i, and it costs $5",
        ),
        ("It costs $5, or $10 with lunch.", "It costs $5, or $10 with lunch."),
        ("Between $5 and $10, so $x > 5$.", "Between $5 and $10, so x is greater than 5."),
        (r"Take $\frac{1}{2} \times \beta$.", "Take 1 half times beta."),
        (r"$2\frac34$", "2 and 3 quarters"),
        (r"$\frac{x+1}{2} = -3$", "the fraction x plus 1, all over 2, equals negative 3"),
        (
            r"\(\sqrt{x} \le 10^{-3}\)",
            "the square root of x is less than or equal to 10 to the power of negative 3",
        ),
        ("$(x+y)^2$", "open bracket x plus y close bracket squared"),
        ("$P(A|B)$ and $|x|$", "P of A given B and the absolute value of x"),
        (r"$\sum_{i=1}^{n} i$", "the sum from i equals 1 to n of i"),
        (r"$\lim_{x \to 0} f(x)$", "the limit as x approaches 0 of f of x"),
        (r"$30^\circ C$ is $50\%$", "30 degrees Celsius is 50 percent"),
        (r"$\ce{2H2 + O2 ->[spark] 2H2O}$", "2 H 2 plus O 2 yields 2 H 2 O"),
        (r"$\ce{Na+(aq)}$", "N A plus in solution"),
        ("CO₂ and x² and 3×4", "C O 2 and x squared and 3 times 4"),
        (
            "- **Great** *job* 🎉👍🏽 with `my_list` and [this](https://example.com)!",
            "Great job with my list and this!",
        ),
    ],
)
def test_english(caption, said):
    assert spoken(caption, "en-GB") == said


@pytest.mark.parametrize(
    ("caption", "said"),
    [
        ("$n^2$ 比 $x_i$ 增长得快，价格是 $5。", "n 的平方比 x i 增长得快，价格是 $5。"),
        (r"$\frac{3}{4} \ne 20\%$", "4 分之 3 不等于百分之20"),
        (r"植物吸收 $\ce{CO2}$。", "植物吸收二氧化碳。"),
    ],
)
def test_chinese(caption, said):
    assert spoken(caption, "zh-CN") == said


def test_other_languages_get_signs_and_no_english():
    assert spoken(r"Donc $x^2 + \frac{1}{2} = y$.", "fr") == "Donc x² + 1 / 2 = y."


@pytest.mark.parametrize("caption", ["…", "...", "🎉", "—", "**", "？！"])
def test_nothing_to_say(caption):
    assert spoken(caption, "en") == ""


_PIECES = [*"x2{}()[]|^_&%+- ", r"\frac", r"\sqrt", r"\ce", r"\text", r"\sum", r"\lim", r"\left", r"\\"]
_PIECES += [r"\begin{array}", r"\end{array}", r"\unknown", r"\binom", r"\vec", r"\verb"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=14), st.sampled_from(["en", "zh", "de"]))
def test_no_formula_however_broken_leaves_latex_in_the_speech(pieces, language):
    said = spoken(f"Say $y {' '.join(pieces)} z$ now.", language)
    assert said.startswith("Say") and said.endswith("now.")
    assert not set(said) & set("\\${}")


def test_deep_nesting_is_still_read():
    assert spoken("$" + "{" * 140 + "x" + "}" * 140 + "$", "en") == "x"
