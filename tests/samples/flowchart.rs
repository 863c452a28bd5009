//! A chart's shapes do not overlap, and its arrows join them.

use crate::sample::Sample;

type Point = (i32, i32);

/// A shape's two extreme corners.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bounds(Point, Point);

impl Bounds {
    fn around(points: &[Point]) -> Bounds {
        let (xs, ys) = (
            points.iter().map(|point| point.0),
            points.iter().map(|point| point.1),
        );
        Bounds(
            (xs.clone().min().unwrap(), ys.clone().min().unwrap()),
            (xs.max().unwrap(), ys.max().unwrap()),
        )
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
            vec![
                (number("x"), number("y")),
                (
                    number("x") + number("width"),
                    number("y") + number("height"),
                ),
            ]
        }
    }
}

pub fn check(sample: &Sample) {
    let workspace = sample.workspace();
    let svg = workspace.algo("export svg essai.algo", "").clean();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let tagged = |tags: &'static [&str]| {
        document
            .descendants()
            .filter(|node| tags.contains(&node.tag_name().name()))
    };
    let shapes: Vec<Bounds> = tagged(&["rect", "polygon"])
        .map(|node| Bounds::around(&points(node)))
        .collect();
    let arrows: Vec<Vec<Point>> = tagged(&["polyline"]).map(points).collect();
    let size = |name| {
        document
            .root_element()
            .attribute(name)
            .unwrap()
            .parse::<i32>()
            .unwrap()
    };
    for (index, shape) in shapes.iter().enumerate() {
        assert!(
            shapes[..index].iter().all(|other| !other.meets(*shape)),
            "{shape:?} overlaps"
        );
        assert!(shape.0.0 > 0 && shape.1.0 < size("width") && shape.1.1 < size("height"));
    }
    for arrow in &arrows {
        assert!(
            shapes
                .iter()
                .any(|shape| shape.ports()[1..].contains(&arrow[0])),
            "{arrow:?} starts nowhere"
        );
        assert!(
            shapes
                .iter()
                .any(|shape| shape.ports()[0] == arrow[arrow.len() - 1]),
            "{arrow:?} ends nowhere"
        );
        for segment in arrow.windows(2) {
            assert!(
                segment[0].0 == segment[1].0 || segment[0].1 == segment[1].1,
                "{arrow:?} slants"
            );
            assert!(
                shapes
                    .iter()
                    .all(|shape| !shape.meets(Bounds::around(segment))),
                "{arrow:?} crosses a shape"
            );
        }
    }
    let mermaid = workspace.algo("export mermaid essai.algo", "").clean();
    assert_eq!(
        mermaid.lines().filter(|line| line.contains(" -->")).count(),
        arrows.len()
    );
}
