//! `algo export svg` and `algo export mermaid`.

use crate::support::{Desk, Sample, samples};

type Point = (i32, i32);

/// A shape's two extreme corners.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bounds(Point, Point);

impl Bounds {
    fn round(points: &[Point]) -> Bounds {
        let (xs, ys) = (points.iter().map(|point| point.0), points.iter().map(|point| point.1));
        Bounds((xs.clone().min().unwrap(), ys.clone().min().unwrap()), (xs.max().unwrap(), ys.max().unwrap()))
    }

    fn meets(self, other: Bounds) -> bool {
        self.0.0 < other.1.0 && other.0.0 < self.1.0 && self.0.1 < other.1.1 && other.0.1 < self.1.1
    }

    /// The middles of its top, then of its other sides.
    fn ports(self) -> [Point; 4] {
        let (x, y) = ((self.0.0 + self.1.0) / 2, (self.0.1 + self.1.1) / 2);
        [(x, self.0.1), (x, self.1.1), (self.0.0, y), (self.1.0, y)]
    }
}

fn points(node: roxmltree::Node) -> Vec<Point> {
    let number = |name| node.attribute(name).unwrap().parse::<i32>().unwrap();
    match node.attribute("points") {
        Some(list) => list
            .split(' ')
            .map(|pair| pair.split_once(',').unwrap())
            .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
            .collect(),
        None => {
            vec![(number("x"), number("y")), (number("x") + number("width"), number("y") + number("height"))]
        }
    }
}

pub fn check_sample(sample: &Sample) {
    let (name, svg) = (&sample.name, sample.desk.algo("export svg essai.algo", "").clean());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let tagged =
        |tags: &'static [&str]| document.descendants().filter(|node| tags.contains(&node.tag_name().name()));
    let shapes: Vec<Bounds> = tagged(&["rect", "polygon"]).map(|node| Bounds::round(&points(node))).collect();
    let arrows: Vec<Vec<Point>> = tagged(&["polyline"]).map(points).collect();
    let size = |name| document.root_element().attribute(name).unwrap().parse::<i32>().unwrap();
    for (index, shape) in shapes.iter().enumerate() {
        assert!(shapes[..index].iter().all(|other| !other.meets(*shape)), "{name}: {shape:?} overlaps");
        assert!(shape.0.0 > 0 && shape.1.0 < size("width") && shape.1.1 < size("height"), "{name}");
    }
    for arrow in &arrows {
        assert!(
            shapes.iter().any(|shape| shape.ports()[1..].contains(&arrow[0])),
            "{name}: {arrow:?} starts nowhere"
        );
        assert!(
            shapes.iter().any(|shape| shape.ports()[0] == arrow[arrow.len() - 1]),
            "{name}: {arrow:?} ends nowhere"
        );
        for segment in arrow.windows(2) {
            assert!(segment[0].0 == segment[1].0 || segment[0].1 == segment[1].1, "{name}: {arrow:?} slants");
            assert!(
                shapes.iter().all(|shape| !shape.meets(Bounds::round(segment))),
                "{name}: {arrow:?} crosses a shape"
            );
        }
    }
    let mermaid = sample.desk.algo("export mermaid essai.algo", "").clean();
    assert_eq!(mermaid.lines().filter(|line| line.contains(" -->")).count(), arrows.len(), "{name}");
}

#[test]
fn shapes_do_not_overlap_and_arrows_join_them() {
    samples().for_each(|sample| check_sample(&sample));
}

#[test]
fn the_chart_follows_the_program() {
    let program = "procédure p() fin procédure\npour i de 1 à 3 faire\n  lire x\n  si x = 0 alors continuer sinon si x = 1 alors sortir fsi\n  p()\nfpour";
    insta::assert_snapshot!(Desk::with(program).algo("export mermaid essai.algo", "").clean());
}

#[test]
fn texts_stay_text_and_long_ones_are_wrapped() {
    let desk = Desk::with(format!("écrire \"<b>&'`%%\", 1 < 2\nécrire \"{}\"", "mot ".repeat(40)));
    desk.algo("export svg essai.algo -o a.svg", "").clean();
    let svg = desk.read("a.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(
        texts.contains(&"écrire \"<b>&'`%%\", 1 < 2") && texts.iter().all(|text| text.chars().count() <= 36),
        "{texts:?}"
    );
    desk.algo("export mermaid essai.algo -o a.md", "").clean();
    assert!(
        desk.read("a.md").starts_with("```mermaid\n")
            && desk.read("a.md").contains("#quot;#lt;b#gt;#amp;'#96;#37;#37;#quot;, 1 #lt; 2")
    );
}
