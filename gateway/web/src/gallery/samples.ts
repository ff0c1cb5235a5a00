import { create } from "@bufbuild/protobuf";
import {
  Chart_Kind as Kind,
  Figure_Shape_Kind as Shape,
  Callout_Tone as Tone,
} from "../gen/classmesh/v1/block_pb";
import { Slide_Layout as Layout, type Scene, Scene_Kind, SceneSchema } from "../gen/classmesh/v1/lesson_pb";
import {
  callout,
  chart,
  code,
  diagram,
  figure,
  formula,
  points,
  sampled,
  slide,
  table,
  text,
  video,
} from "./build";

const SEARCH = `def search(items, wanted):
    """Find wanted in a sorted list."""
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == wanted:
            return middle
        if items[middle] < wanted:
            low = middle + 1  # drop the left half
        else:
            high = middle - 1`;

const ENGLISH = [
  slide(
    Layout.COVER,
    "Photosynthesis: How Plants Make Food",
    [callout(Tone.QUESTION, "How does an acorn become an oak without eating?")],
    "Light, water and air become sugar",
  ),
  slide(Layout.STACK, "What Is Photosynthesis?", [
    points([
      "Plants make their **own food**",
      "Light supplies the energy",
      "Glucose and oxygen are the products",
    ]),
  ]),
  slide(Layout.SPLIT, "Inside a Leaf", [
    points([
      "Broad|A wide surface catches more light",
      "Thin|Gases diffuse in quickly",
      "Porous|Guard cells open and close the stomata",
    ]),
    table([
      ["Part", "Job"],
      ["Palisade cells", "Absorb light"],
      ["Stomata", "Exchange gases"],
      ["Xylem", "Brings water"],
      ["Phloem", "Carries sugar away"],
    ]),
  ]),
  slide(Layout.FEATURE, "The Water Cycle", [
    diagram(
      ["Oceans", "Water vapour", "Clouds", "Rain and snow", "Rivers"],
      [
        [0, 1, "evaporation"],
        [1, 2, "condensation"],
        [2, 3],
        [3, 4, "run-off"],
        [4, 0],
      ],
    ),
    text("The same water has gone round for billions of years."),
  ]),
  slide(
    Layout.CARDS,
    "Three Things a Plant Needs",
    [
      points([
        "Light|Chlorophyll absorbs red and blue light.",
        "Water|Roots draw it up from the soil.",
        "Carbon dioxide|$\\ce{CO2}$ enters through tiny pores.",
      ]),
    ],
    "Take one away and growth stops",
  ),
  slide(Layout.STEPS, "Testing a Leaf for Starch", [
    points([
      "Boil|Hot water stops all reactions.",
      "Soak|Ethanol removes the green.",
      "Rinse|Water softens the leaf.",
      "Stain|Iodine turns starch blue-black.",
    ]),
    callout(Tone.MISCONCEPTION, "Iodine tests for **starch**, not for glucose."),
  ]),
  slide(Layout.COMPARE, "Two Sides of One Coin", [
    points(["Stores energy in glucose", "Happens only in light", "Releases oxygen"], "Photosynthesis"),
    points(
      ["Releases energy from glucose", "Happens day and night", "Releases carbon dioxide"],
      "Respiration",
    ),
    callout(Tone.KEY_IDEA, "Plants do **both**."),
  ]),
  slide(Layout.STATEMENT, "The Big Idea", [
    callout(Tone.KEY_IDEA, "A tree is built mostly from **air**, not from soil."),
    text("Van Helmont's willow gained 74 kg. Its soil lost 57 g."),
  ]),
  slide(Layout.SPLIT, "Solving a Quadratic", [
    text("Completing the square turns $x^2+6x=7$ into something we can **take the root** of."),
    callout(Tone.EXAMPLE, "Half of 6 is 3, and $3^2=9$."),
    formula(
      ["x^2+6x+9=16", "Add 9 to each side"],
      ["(x+3)^2=16", "Factorise"],
      ["x=-3\\pm\\sqrt{16}", "Take both roots"],
    ),
  ]),
  slide(Layout.FEATURE, "Light Limits the Rate", [
    chart(
      Kind.LINE,
      ["0", "10", "20", "30", "40", "50"],
      [
        ["15 °C", [0, 8, 13, 15, 15, 15]],
        ["25 °C", [0, 10, 19, 25, 28, 28]],
      ],
      "Light intensity",
      "Bubbles a minute",
    ),
  ]),
  slide(Layout.SPLIT, "Binary Search", [
    points(["Look at the middle", "Drop the wrong half", "Repeat: $O(\\log n)$ steps"], "", true),
    code("python", SEARCH),
  ]),
  slide(Layout.STACK, "The Equation", [
    formula(["\\ce{6CO2 + 6H2O ->[light] C6H12O6 + 6O2}"]),
    points([
      "Carbon dioxide + water → glucose + oxygen",
      "Each side has 6 carbon, 12 hydrogen and 18 oxygen atoms",
      "Endothermic: energy is taken in from light",
    ]),
  ]),
  slide(
    Layout.STACK,
    "Why It Matters",
    [
      points([
        "Nearly every food chain starts with a plant",
        "It made the oxygen that we breathe",
        "Forests store carbon",
        "Coal and oil are ancient sunlight",
      ]),
    ],
    "",
    2,
  ),
  slide(Layout.SPLIT, "What Air Is Made Of", [
    callout(Tone.QUOTE, "The injury done to the air is repaired by the vegetable creation."),
    chart(Kind.PIE, ["Nitrogen", "Oxygen", "Argon and others"], [["Share of dry air", [78, 21, 1]]]),
  ]),
  slide(Layout.SPLIT, "Where Glucose Goes", [
    chart(Kind.BAR, ["Roots", "Stem", "Leaves", "Fruit"], [["Grams stored", [12, 18, 9, 31]]]),
    diagram(
      ["Glucose", "Starch", "Cellulose", "Respiration", "Cell walls"],
      [
        [0, 1, "stored"],
        [0, 2],
        [0, 3, "used"],
        [2, 4],
      ],
    ),
  ]),
  slide(Layout.CARDS, "Four Uses of Glucose", [
    points([
      "Energy|Respiration releases it to power every cell of the plant.",
      "Storage|Starch is insoluble, so it keeps in roots and seeds.",
      "Structure|Cellulose makes cell walls strong.",
      "Growth|With nitrates it becomes protein.",
    ]),
  ]),
  slide(Layout.STEPS, "Three Centuries of Discovery", [
    points([
      "1648|Van Helmont's willow is described",
      "1771|Priestley finds that mint restores air",
      "1779|Ingenhousz shows that light is needed",
      "1804|De Saussure weighs the role of water",
      "1862|Sachs finds starch in leaves",
      "1950|Calvin traces the path of carbon",
    ]),
  ]),
  create(SceneSchema, {
    id: "quiz",
    kind: Scene_Kind.QUIZ,
    title: "Check Your Understanding",
    brief: "Three questions on leaves and light.",
  }),
];

const CHINESE = [
  slide(Layout.COVER, "勾股定理", [text("三条边之间，藏着一个**不变的关系**。")], "从赵爽弦图到生活中的直角"),
  slide(Layout.CARDS, "先认识三条边", [
    points([
      "勾|较短的直角边，记作 $a$。",
      "股|较长的直角边，记作 $b$。",
      "弦|直角所对的**“斜边”**，记作 $c$。",
    ]),
  ]),
  slide(Layout.SPLIT, "用面积来证明", [
    points(["四个直角三角形围成大正方形", "中间留下一个小正方形"]),
    callout(Tone.MISCONCEPTION, "只有直角三角形才满足这个等式。"),
    formula(["c^2=4\\cdot\\frac12ab+(b-a)^2", "两种算法"], ["c^2=a^2+b^2", "展开化简"]),
  ]),
  slide(Layout.FEATURE, "解题的路线", [
    diagram(
      ["读题画图", "找出直角", "确定斜边", "列出方程", "求解", "检验作答"],
      [
        [0, 1],
        [1, 2],
        [2, 3, "代入"],
        [3, 4],
        [4, 5],
      ],
    ),
  ]),
  slide(Layout.STATEMENT, "想一想", [text("如果三角形画在球面上，勾股定理还成立吗？")]),
  slide(Layout.STACK, "常见的勾股数", [
    table([
      ["名称", "勾", "股", "弦", "在哪里会遇到"],
      ["第一组", "3", "4", "5", "木工用它检验墙角"],
      ["第二组", "5", "12", "13", "梯子靠墙的问题"],
    ]),
  ]),
];

const ARABIC = [
  slide(Layout.COVER, "دورة الماء في الطبيعة", [], "رحلة قطرة من البحر إلى السماء"),
  slide(Layout.STEPS, "مراحل الدورة", [
    points([
      "التبخر|تسخن الشمس ماء البحر.",
      "التكاثف|يبرد البخار فتتكون الغيوم.",
      "الهطول|يسقط المطر والثلج.",
    ]),
    callout(Tone.KEY_IDEA, "صيغة الماء $\\ce{H2O}$ لا تتغير."),
  ]),
  slide(Layout.STACK, "لماذا تهمنا؟", [
    points(["توفر **الماء العذب**", "تنقل الحرارة حول الأرض", "تشكل الجبال والوديان"]),
  ]),
  slide(Layout.SPLIT, "أين يوجد الماء؟", [
    text("معظم ماء الأرض مالح."),
    chart(Kind.BAR, ["المحيطات", "الجليد", "الجوفية"], [["النسبة", [96.5, 1.7, 1.7]]]),
  ]),
];

const FIGURES = [
  slide(Layout.SPLIT, "A Triangle in a Semicircle", [
    formula(["a^2+b^2=c^2", "Pythagoras"], ["3^2+4^2=25", "Substitute"], ["c=\\sqrt{25}=5", "Take the root"]),
    figure(false, [
      [Shape.POLYGON, "", [0, 0, 4, 0, 0, 3]],
      [Shape.CIRCLE, "", [2, 1.5], 2.5],
      [Shape.LINE, "$c=5$", [4, 0, 0, 3]],
      [Shape.POINT, "$A$", [4, 0]],
      [Shape.POINT, "$B$", [0, 3]],
      [Shape.POINT, "$C$", [0, 0]],
    ]),
  ]),
  slide(Layout.FEATURE, "Where Two Graphs Meet", [
    figure(true, [
      [Shape.CURVE, "$y=\\frac{1}{x}$", sampled((x) => 1 / x, -4, 4)],
      [Shape.CURVE, "$y=x$", sampled((x) => x, -4, 4)],
      [Shape.POINT, "$(1, 1)$", [1, 1]],
      [Shape.ARROW, "no value at 0", [-2.5, 3, -0.2, 1]],
    ]),
  ]),
];

const VIDEOS = ["film", "missing"].map((id) => slide(Layout.FEATURE, `Watch the ${id}`, [video(id)]));

export const SAMPLES: Record<string, Scene[]> = {
  en: [...ENGLISH, ...FIGURES],
  zh: CHINESE,
  ar: ARABIC,
  figures: FIGURES,
  videos: VIDEOS,
};

/** Content that must stay text, and blocks that cannot be drawn. */
export const FAULTY = slide(Layout.STACK, "<b>Bad</b> input", [
  text("<img src=x> costs $5 or $6. $\\frac{1$ and $\\href{/away}{link}$ and $\\def\\a{\\a\\a}\\a$"),
  chart(Kind.BAR, [], []),
  points(["The rest still shows"]),
]);
