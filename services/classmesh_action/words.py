"""What mathematics and chemistry are called aloud, in each language."""

from classmesh.language import base_language

# A symbol or a construction, then its English, Chinese and neutral readings. The neutral one keeps
# signs, which a voice reads in its own language.
_READINGS = {
    "+": ("plus", "加", "+"),
    "-": ("minus", "减", "−"),
    "negative": ("negative", "负", "−"),
    "=": ("equals", "等于", "="),
    "<": ("is less than", "小于", "<"),
    ">": ("is greater than", "大于", ">"),
    "≤": ("is less than or equal to", "小于等于", "≤"),
    "≥": ("is greater than or equal to", "大于等于", "≥"),
    "≠": ("is not equal to", "不等于", "≠"),
    "≈": ("is approximately", "约等于", "≈"),
    "≡": ("is equivalent to", "恒等于", "≡"),
    "≅": ("is congruent to", "全等于", "≅"),
    "∼": ("is similar to", "相似于", "∼"),
    "∝": ("is proportional to", "正比于", "∝"),
    "×": ("times", "乘", "×"),
    "÷": ("divided by", "除以", "÷"),
    "/": ("over", "除以", "/"),
    "±": ("plus or minus", "正负", "±"),
    ":": ("to", "比", ":"),
    "→": ("to", "到", "→"),
    "⇒": ("implies", "推出", "⇒"),
    "⇔": ("if and only if", "当且仅当", "⇔"),
    "∈": ("is in", "属于", "∈"),
    "∉": ("is not in", "不属于", "∉"),
    "⊂": ("is a subset of", "包含于", "⊂"),
    "∪": ("union", "并", "∪"),
    "∩": ("intersect", "交", "∩"),
    "⊥": ("is perpendicular to", "垂直于", "⊥"),
    "∥": ("is parallel to", "平行于", "∥"),
    "|": ("given", "条件为", ","),
    "∀": ("for all", "对任意", "∀"),
    "∃": ("there exists", "存在", "∃"),
    "∴": ("therefore", "所以", "∴"),
    "∅": ("the empty set", "空集", "∅"),
    "∞": ("infinity", "无穷大", "∞"),
    "∂": ("partial", "偏", "∂"),
    "∇": ("del", "梯度", "∇"),
    "∠": ("angle", "角", "∠"),
    "△": ("triangle", "三角形", "△"),
    "□": ("blank", "方框", "…"),
    "√": ("the square root of", "根号", "√"),
    "°": ("degrees", "度", "°"),
    "℃": ("degrees Celsius", "摄氏度", "°C"),
    "℉": ("degrees Fahrenheit", "华氏度", "°F"),
    "!": ("factorial", "的阶乘", "!"),
    "'": ("prime", "撇", "′"),
    "…": ("and so on", "等等", "…"),
    "π": ("pi", "派", "pi"),
    "sin": ("sine", "正弦", "sin"),
    "cos": ("cosine", "余弦", "cos"),
    "tan": ("tangent", "正切", "tan"),
    "log": ("log", "对数", "log"),
    "ln": ("the natural log of", "自然对数", "ln"),
    "∑": ("the sum {} of", "{} 求和", "∑ {}"),
    "∏": ("the product {} of", "{} 求积", "∏ {}"),
    "∫": ("the integral {} of", "{} 积分", "∫ {}"),
    "lim": ("the limit {} of", "{} 的极限", "lim {}"),
    "range": ("from {} to {}", "从 {} 到 {}", "{} … {}"),
    "across": ("over {}", "对 {}", "{}"),
    "approach": ("as {} approaches {}", "当 {} 趋于 {} 时", "{} → {}"),
    "square": ("{} squared", "{} 的平方", "{}²"),
    "cube": ("{} cubed", "{} 的立方", "{}³"),
    "power": ("{} to the power of {}", "{} 的 {} 次方", "{} ^ {}"),
    "subscript": ("{} sub {}", "{} {}", "{} {}"),
    "base": ("log base {} of", "以 {} 为底的对数", "log {}"),
    "fraction": ("{0} over {1}", "{1} 分之 {0}", "{0} / {1}"),
    "long fraction": (
        "the fraction {0}, all over {1},",
        "{1} 分之 {0}，",
        "({0}) / ({1})",
    ),
    "mixed": ("and", "又", "+"),
    "root": ("the root of degree {} of {}", "{} 次根号 {}", "{} √ {}"),
    "cube root": ("the cube root of {}", "三次根号 {}", "∛ {}"),
    "binom": ("{} choose {}", "{} 选 {}", "C({}, {})"),
    "brackets": ("open bracket {} close bracket", "括号 {} 括号", "({})"),
    "call": ("{} of {}", "{} {}", "{}({})"),
    "absolute": ("the absolute value of {}", "{} 的绝对值", "|{}|"),
    "percent": ("{} percent", "百分之{}", "{} %"),
    "vec": ("vector {}", "向量 {}", "{}"),
    "bar": ("{} bar", "{} 拔", "{}"),
    "hat": ("{} hat", "{} 帽", "{}"),
    "yields": ("yields", "生成", "→"),
    "⇌": ("is in equilibrium with", "可逆生成", "⇌"),
    "charge+": ("{} plus", "{} 正", "{} +"),
    "charge-": ("{} minus", "{} 负", "{} −"),
    "(s)": ("solid", "固态", "(s)"),
    "(l)": ("liquid", "液态", "(l)"),
    "(g)": ("gas", "气态", "(g)"),
    "(aq)": ("in solution", "溶液", "(aq)"),
}
_GREEK = "αβγδεζηθικλμνξρστυφχψω"
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau upsilon "
    "phi chi psi omega",
    "阿尔法 贝塔 伽马 德尔塔 艾普西隆 泽塔 伊塔 西塔 约塔 卡帕 兰姆达 缪 纽 克西 柔 西格玛 陶 宇普西隆 "
    "斐 凯 普西 欧米伽",
)
_ENGLISH_PARTS = {"2": "half", "3": "third", "4": "quarter", "5": "fifth", "6": "sixth", "8": "eighth"}
# Chinese names a substance where English spells its formula.
_CHINESE_SUBSTANCES = {
    "H2O": "水",
    "CO2": "二氧化碳",
    "CO": "一氧化碳",
    "O2": "氧气",
    "H2": "氢气",
    "N2": "氮气",
    "Cl2": "氯气",
    "CH4": "甲烷",
    "NH3": "氨气",
    "NaCl": "氯化钠",
    "HCl": "氯化氢",
    "NaOH": "氢氧化钠",
    "H2O2": "过氧化氢",
    "H2SO4": "硫酸",
    "CaCO3": "碳酸钙",
}


class Words:
    def __init__(self, language: str) -> None:
        self._column = {"en": 0, "zh": 1}.get(base_language(language), 2)

    def say(self, key: str, *parts: str) -> str:
        """The reading of a symbol or a construction. Anything else is returned as it is."""
        if key in _READINGS:
            return _READINGS[key][self._column].format(*parts, "", "")
        if len(key) == 1 and key.lower() in _GREEK:
            return _GREEK_NAMES[self._column % 2].split()[_GREEK.index(key.lower())]
        # An English voice takes a small "a" for the article.
        return "A" if key == "a" and self._column == 0 else key

    def fraction(self, top: str, bottom: str) -> str:
        if self._column == 0 and top.isdecimal() and (part := _ENGLISH_PARTS.get(bottom)):
            return f"{top} {part}" if top == "1" else f"{top} {part.replace('half', 'halve')}s"
        return self.say("fraction", top, bottom)

    def substance(self, formula: str) -> str | None:
        return _CHINESE_SUBSTANCES.get(formula) if self._column == 1 else None
