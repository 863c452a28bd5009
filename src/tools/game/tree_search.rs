//! Monte-Carlo tree search (UCT), for a game that is too large to solve.
//!
//! Each round is one run from the position: down the tree of the choices tried so far, then at
//! random to the end. Its draws are its own, so it learns nothing of those of the real game.

use rustc_hash::FxHashMap;

use crate::eval::Dice;
use crate::tools::search::{Answers, Chooser, Limit, Outcome, Question, Runner, Waiting};
use crate::tools::tape::Answer;

const EXPLORATION: f64 = 0.8;
/// After so many choices, a round counts as a tie.
const LONGEST_ROUND: u32 = 2000;
/// A result is worth this much less for each choice before it, so that a winner gets on with it.
const HASTE: f64 = 0.002;
const ROOT: usize = 0;

/// A choice that has been tried, after those that lead to it.
#[derive(Default)]
struct TreeNode {
    rank: u64,
    /// Nobody's, for a draw.
    player: Option<u32>,
    rounds: f64,
    /// Their sum for its player, each from 0 to 1.
    rewards: f64,
}

struct Tree<'a> {
    answers: Answers,
    dice: &'a mut Dice,
    /// The ranks that may be played first.
    candidates: &'a [u64],
    nodes: Vec<TreeNode>,
    /// After a real is drawn, one node may lead to several questions.
    moves: FxHashMap<(usize, Question), Vec<usize>>,
    draws: FxHashMap<(usize, i64), usize>,
    /// The nodes of the current round, and whether it has gone past the last.
    path: Vec<usize>,
    has_left: bool,
    choices: u32,
}

/// The rank that was tried most, or `None` after Ctrl-C. Each round adds one position to the tree.
pub fn best_move(
    runner: &mut Runner,
    waiting: &Waiting,
    candidates: &[u64],
    rounds: usize,
    effort: u64,
    dice: &mut Dice,
) -> Option<u64> {
    let mut tree = Tree {
        answers: runner.answers.clone(),
        dice,
        candidates,
        nodes: vec![TreeNode::default()],
        moves: FxHashMap::default(),
        draws: FxHashMap::default(),
        path: vec![],
        has_left: false,
        choices: 0,
    };
    runner.log.effort = 0;
    for _ in 0..rounds.max(1) {
        (tree.path, tree.has_left, tree.choices) = (vec![ROOT], false, 0);
        let winner = match runner.run(Some(waiting), &mut tree) {
            Outcome::Ends { winner, .. } => winner,
            Outcome::Cut(Limit::Interrupted) => return None,
            Outcome::Waits(_)
            | Outcome::Fails(_)
            | Outcome::Loops(_)
            | Outcome::Refuses(_)
            | Outcome::Cut(_) => None,
        };
        tree.reward(winner);
        if !runner.should_go_on() {
            return None;
        } else if runner.log.effort > effort {
            break;
        }
    }
    let tried = tree
        .moves
        .get(&(ROOT, waiting.question))
        .into_iter()
        .flatten()
        .map(|&node| &tree.nodes[node]);
    let best = tried.max_by(|a, b| {
        a.rounds
            .total_cmp(&b.rounds)
            .then(a.rewards.total_cmp(&b.rewards))
    });
    Some(best.map_or(candidates[0], |node| node.rank))
}

impl Tree<'_> {
    fn reward(&mut self, winner: Option<u32>) {
        let stake = 0.5 / (1.0 + HASTE * f64::from(self.choices));
        for &node in &self.path {
            let node = &mut self.nodes[node];
            node.rounds += 1.0;
            node.rewards += match winner {
                None => 0.5,
                Some(_) if winner == node.player => 0.5 + stake,
                Some(_) => 0.5 - stake,
            };
        }
    }

    fn any_rank(&mut self, count: u64) -> u64 {
        self.dice.between(0, count as i64 - 1) as u64
    }

    fn add(&mut self, rank: u64, player: Option<u32>) -> usize {
        self.has_left = true;
        self.nodes.push(TreeNode {
            rank,
            player,
            ..TreeNode::default()
        });
        self.nodes.len() - 1
    }

    /// A move that has yet to be tried, or else the one with the best upper bound.
    fn select(&mut self, here: usize, question: Question) -> usize {
        let count = match here {
            ROOT => self.candidates.len() as u64,
            _ => self.answers.count(question),
        };
        let mut tried = self.moves.remove(&(here, question)).unwrap_or_default();
        let chosen = if (tried.len() as u64) < count {
            // In order, from one that is picked at random.
            let rank = match tried.last() {
                _ if here == ROOT => self.candidates[tried.len()],
                Some(&last) => (self.nodes[last].rank + 1) % count,
                None => self.any_rank(count),
            };
            tried.push(self.add(rank, question.player()));
            tried[tried.len() - 1]
        } else {
            let doubt = self.nodes[here].rounds.ln();
            let bound = |&node: &usize| {
                let TreeNode {
                    rounds, rewards, ..
                } = self.nodes[node];
                rewards / rounds + EXPLORATION * (doubt / rounds).sqrt()
            };
            tried
                .iter()
                .copied()
                .max_by(|a, b| bound(a).total_cmp(&bound(b)))
                .unwrap_or(tried[0])
        };
        self.moves.insert((here, question), tried);
        chosen
    }

    fn draw(&mut self, here: usize, low: i64, high: i64) -> i64 {
        let value = self.dice.between(low, high);
        if !self.has_left {
            let node = self
                .draws
                .get(&(here, value))
                .copied()
                .unwrap_or_else(|| self.add(0, None));
            self.draws.insert((here, value), node);
            self.path.push(node);
        }
        value
    }
}

impl Chooser for Tree<'_> {
    fn answer(&mut self, question: Question) -> Option<Answer> {
        self.choices += 1;
        if self.choices > LONGEST_ROUND {
            return None;
        }
        let here = self.path[self.path.len() - 1];
        let rank = match question {
            Question::Real => return Some(Answer::Real(self.dice.real())),
            Question::Draw(low, high) => return Some(Answer::Draw(self.draw(here, low, high))),
            Question::Fixed(_) | Question::FixedMove { .. } | Question::Pause => 0,
            Question::Move { .. } | Question::Input { .. } if self.has_left => {
                self.any_rank(self.answers.count(question))
            }
            Question::Move { .. } | Question::Input { .. } => {
                let node = self.select(here, question);
                self.path.push(node);
                self.nodes[node].rank
            }
        };
        Some(self.answers.nth(question, rank))
    }

    fn tries_again(&mut self) -> bool {
        true
    }
}
