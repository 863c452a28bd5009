//! Places each part under the one before, around a vertical axis. Each part is given a strip as
//! wide as it needs, and its arrows stay in that strip, so nothing overlaps.

use super::shapes::{ChartShape, ShapeKind};
use super::structure::ChartPart;
use super::{Arrow, Chart, PlacedShape, Point};

/// Between a shape and the next.
const GAP: i32 = 26;
/// Between a strip and the line that runs beside it. A label fits in it.
const SIDE: i32 = 34;
/// Between the last shape and a line that turns.
const TURN: i32 = 14;

/// An arrow that has no end yet.
struct Wire {
    from: usize,
    label: Option<&'static str>,
    points: Vec<Point>,
}

/// The arrows that leave a loop's body early, with the lines that they must reach.
struct Jumps {
    left: i32,
    right: i32,
    breaks: Vec<Wire>,
    continues: Vec<Wire>,
}

#[derive(Default)]
struct Canvas {
    shapes: Vec<PlacedShape>,
    arrows: Vec<Arrow>,
    /// Everything drawn in the current strip is above this.
    y: i32,
    loops: Vec<Jumps>,
}

pub fn lay_out(title: String, start: &str, parts: &[ChartPart]) -> Chart {
    let (start, end) = (
        ChartShape::new(ShapeKind::Terminal, start),
        ChartShape::new(ShapeKind::Terminal, "Fin"),
    );
    let (left, right) = extent(parts);
    let (left, right) = (left.max(start.half_width), right.max(start.half_width));
    let mut canvas = Canvas {
        y: -GAP,
        ..Canvas::default()
    };
    let wires = canvas.step(&start, left, vec![]);
    let wires = canvas.sequence(parts, left, wires);
    if !wires.is_empty() {
        canvas.place(&end, left, wires);
    }
    Chart {
        name: title.clone(),
        title,
        shapes: canvas.shapes,
        arrows: canvas.arrows,
        width: left + right,
        height: canvas.y,
    }
}

/// How far parts reach to the left and to the right of their axis.
fn extent(parts: &[ChartPart]) -> (i32, i32) {
    parts
        .iter()
        .map(part_extent)
        .fold((0, 0), |(left, right), next| {
            (left.max(next.0), right.max(next.1))
        })
}

fn widened_for(shape: &ChartShape, (left, right): (i32, i32)) -> (i32, i32) {
    (left.max(shape.half_width), right.max(shape.half_width))
}

fn part_extent(part: &ChartPart) -> (i32, i32) {
    match part {
        ChartPart::Step(shape) | ChartPart::End(shape) => widened_for(shape, (0, 0)),
        ChartPart::Break | ChartPart::Continue => (0, 0),
        ChartPart::Choice { arms, otherwise } => match side_by_side(arms, otherwise) {
            Some((test, body)) => {
                let ((left, right), other) = (widened_for(test, extent(body)), extent(otherwise));
                (left, right + SIDE + other.0 + other.1)
            }
            None => {
                let (left, right) = extent(otherwise);
                let widest = arms
                    .iter()
                    .map(|(test, _)| test.half_width)
                    .max()
                    .unwrap_or(0);
                let bodies = arms
                    .iter()
                    .map(|(_, body)| extent(body))
                    .map(|(left, right)| left + right)
                    .max()
                    .unwrap_or(0);
                (left.max(widest), right.max(widest + SIDE + bodies) + TURN)
            }
        },
        ChartPart::TestFirst { test, body, .. } | ChartPart::TestLast { body, test, .. } => {
            let inner = widened_for(test, extent(body));
            let (left, right) = match part {
                ChartPart::TestFirst {
                    advance: Some(advance),
                    ..
                } => widened_for(advance, inner),
                _ => inner,
            };
            (left + SIDE, right + SIDE)
        }
    }
}

/// Two branches stand side by side, unless an arrow must be able to leave one of them sideways.
fn side_by_side<'p>(
    arms: &'p [(ChartShape, Vec<ChartPart>)],
    otherwise: &[ChartPart],
) -> Option<(&'p ChartShape, &'p [ChartPart])> {
    let [(test, body)] = arms else { return None };
    (!jumps(body) && !jumps(otherwise)).then_some((test, body))
}

fn jumps(parts: &[ChartPart]) -> bool {
    parts.iter().any(|part| match part {
        ChartPart::Break | ChartPart::Continue => true,
        ChartPart::Choice { arms, otherwise } => {
            jumps(otherwise) || arms.iter().any(|(_, body)| jumps(body))
        }
        _ => false,
    })
}

impl Wire {
    fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// Vertically to `y`, then across to `x`.
    fn go(mut self, x: i32, y: i32) -> Wire {
        for point in [(self.end().0, y), (x, y)] {
            let end = self.end();
            match self.points[..] {
                _ if point == end => {}
                [.., before, _] if before.0 == point.0 && end.0 == point.0 => {
                    *self.points.last_mut().expect("matched") = point
                }
                _ => self.points.push(point),
            }
        }
        self
    }
}

fn lead(wires: Vec<Wire>, x: i32, y: i32) -> Vec<Wire> {
    wires.into_iter().map(|wire| wire.go(x, y)).collect()
}

impl Canvas {
    fn place(&mut self, shape: &ChartShape, x: i32, wires: Vec<Wire>) -> usize {
        self.shapes.push(PlacedShape {
            shape: shape.clone(),
            at: (x, self.y + GAP),
        });
        self.y += GAP + shape.height;
        self.connect(wires, self.shapes.len() - 1);
        self.shapes.len() - 1
    }

    fn connect(&mut self, wires: Vec<Wire>, to: usize) {
        let (x, top) = self.shapes[to].at;
        let arrows = lead(wires, x, top).into_iter().map(
            |Wire {
                 from,
                 label,
                 points,
             }| Arrow {
                from,
                to,
                label,
                points,
            },
        );
        self.arrows.extend(arrows);
    }

    fn below(&self, from: usize, label: Option<&'static str>) -> Wire {
        let PlacedShape {
            shape,
            at: (x, top),
        } = &self.shapes[from];
        Wire {
            from,
            label,
            points: vec![(*x, top + shape.height)],
        }
    }

    /// From the corner of a decision that faces `x`.
    fn beside(&self, from: usize, label: &'static str, x: i32) -> Wire {
        let PlacedShape {
            shape,
            at: (axis, top),
        } = &self.shapes[from];
        let y = top + shape.height / 2;
        Wire {
            from,
            label: Some(label),
            points: vec![(axis + (x - axis).signum() * shape.half_width, y), (x, y)],
        }
    }

    fn step(&mut self, shape: &ChartShape, x: i32, wires: Vec<Wire>) -> Vec<Wire> {
        let placed = self.place(shape, x, wires);
        vec![self.below(placed, None)]
    }

    /// Turns the wires towards `x`, on a level of their own.
    fn turn(&mut self, wires: Vec<Wire>, x: i32) -> Vec<Wire> {
        if wires.iter().any(|wire| wire.end().0 != x) {
            self.y += if wires
                .iter()
                .any(|wire| wire.label.is_some() && wire.points.len() == 1)
            {
                GAP
            } else {
                TURN
            };
        }
        lead(wires, x, self.y)
    }

    fn sequence(&mut self, parts: &[ChartPart], x: i32, wires: Vec<Wire>) -> Vec<Wire> {
        parts
            .iter()
            .fold(wires, |wires, part| self.part(part, x, wires))
    }

    fn part(&mut self, part: &ChartPart, x: i32, wires: Vec<Wire>) -> Vec<Wire> {
        match part {
            ChartPart::Step(shape) => return self.step(shape, x, wires),
            ChartPart::End(shape) => _ = self.place(shape, x, wires),
            ChartPart::Break | ChartPart::Continue => {
                self.jump(matches!(part, ChartPart::Break), wires)
            }
            ChartPart::Choice { arms, otherwise } => {
                return match side_by_side(arms, otherwise) {
                    Some((test, body)) => self.two_branches(test, body, otherwise, x, wires),
                    None => self.ladder(arms, otherwise, x, x + part_extent(part).1, wires),
                };
            }
            ChartPart::TestFirst {
                test,
                body,
                advance,
            } => {
                self.open_loop(part, x);
                return self.test_first(test, body, advance.as_ref(), x, wires);
            }
            ChartPart::TestLast { body, test, until } => {
                self.open_loop(part, x);
                return self.test_last(body, test, *until, x, wires);
            }
        }
        vec![]
    }

    fn jump(&mut self, leaves: bool, wires: Vec<Wire>) {
        let Some(mut jumps) = self.loops.pop() else {
            return;
        };
        // `continuer` has its own line, just inside the one that goes back up.
        let (x, jumps_of_its_kind) = if leaves {
            (jumps.right, &mut jumps.breaks)
        } else {
            (jumps.left + SIDE / 2, &mut jumps.continues)
        };
        jumps_of_its_kind.extend(self.turn(wires, x));
        self.loops.push(jumps);
    }

    fn two_branches(
        &mut self,
        test: &ChartShape,
        body: &[ChartPart],
        otherwise: &[ChartPart],
        x: i32,
        wires: Vec<Wire>,
    ) -> Vec<Wire> {
        let other_x = x + widened_for(test, extent(body)).1 + SIDE + extent(otherwise).0;
        let test = self.place(test, x, wires);
        let top = self.y;
        let mut wires = self.sequence(body, x, vec![self.below(test, Some("oui"))]);
        let bottom = std::mem::replace(&mut self.y, top);
        wires.extend(self.sequence(otherwise, other_x, vec![self.beside(test, "non", other_x)]));
        self.y = self.y.max(bottom);
        self.turn(wires, x)
    }

    /// The tests stand under one another, and each body to the right of its test, at
    /// its own height.
    fn ladder(
        &mut self,
        arms: &[(ChartShape, Vec<ChartPart>)],
        otherwise: &[ChartPart],
        x: i32,
        rail: i32,
        mut wires: Vec<Wire>,
    ) -> Vec<Wire> {
        let mut done = Vec::new();
        for (shape, body) in arms {
            let body_x = x + shape.half_width + SIDE + extent(body).0;
            let test = self.place(shape, x, wires);
            let bottom = self.y;
            if matches!(body.first(), Some(ChartPart::Step(_) | ChartPart::End(_))) {
                self.y -= shape.height / 2;
            }
            let ends = self.sequence(body, body_x, vec![self.beside(test, "oui", body_x)]);
            self.y = self.y.max(bottom);
            done.extend(self.turn(ends, rail));
            wires = vec![self.below(test, Some("non"))];
        }
        done.extend(self.sequence(otherwise, x, wires));
        self.turn(done, x)
    }

    fn open_loop(&mut self, part: &ChartPart, x: i32) {
        let (left, right) = part_extent(part);
        self.loops.push(Jumps {
            left: x - left,
            right: x + right,
            breaks: vec![],
            continues: vec![],
        });
        self.y += TURN;
    }

    /// The body, and the arrows of its `continuer` back on the axis.
    fn loop_body(&mut self, body: &[ChartPart], x: i32, wires: Vec<Wire>) -> (Vec<Wire>, Jumps) {
        let mut wires = self.sequence(body, x, wires);
        let mut jumps = self.loops.pop().expect("opened for this body");
        wires.append(&mut jumps.continues);
        (self.turn(wires, x), jumps)
    }

    /// Up the left side, to join the axis at `level`.
    fn go_back(&mut self, wires: Vec<Wire>, to: usize, level: i32) {
        self.connect(lead(wires, self.shapes[to].at.0, level), to);
    }

    fn test_first(
        &mut self,
        test: &ChartShape,
        body: &[ChartPart],
        advance: Option<&ChartShape>,
        x: i32,
        wires: Vec<Wire>,
    ) -> Vec<Wire> {
        let level = self.y + GAP - TURN - 4;
        let test = self.place(test, x, wires);
        let (mut wires, mut jumps) = self.loop_body(body, x, vec![self.below(test, Some("oui"))]);
        if let Some(advance) = advance.filter(|_| !wires.is_empty()) {
            wires = self.step(advance, x, wires);
        }
        let wires = self.turn(wires, jumps.left);
        self.go_back(wires, test, level);
        jumps.breaks.push(self.beside(test, "non", jumps.right));
        self.turn(jumps.breaks, x)
    }

    fn test_last(
        &mut self,
        body: &[ChartPart],
        test: &ChartShape,
        until: bool,
        x: i32,
        wires: Vec<Wire>,
    ) -> Vec<Wire> {
        let (level, first) = (self.y + GAP - TURN - 4, self.shapes.len());
        let (wires, mut jumps) = self.loop_body(body, x, wires);
        let test = self.place(test, x, wires);
        let (leaves, stays) = if until {
            ("oui", "non")
        } else {
            ("non", "oui")
        };
        self.go_back(vec![self.beside(test, stays, jumps.left)], first, level);
        jumps.breaks.push(self.below(test, Some(leaves)));
        self.turn(jumps.breaks, x)
    }
}
