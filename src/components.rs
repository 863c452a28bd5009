//! Strongly connected components, by Tarjan's method without recursion.

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// Calls `found` on each component of the nodes below `count`, after all that it leads to.
/// Inside one, the nodes that were reached last come first.
pub fn each_component<Next: Iterator<Item = usize>>(
    count: usize,
    successors: impl Fn(usize) -> Next,
    mut found: impl FnMut(&[usize]),
) {
    // For a node in `waiting`, its position there, from 1.
    let mut ranks = vec![UNSEEN; count];
    let mut waiting: Vec<usize> = Vec::new();
    // A node, its successors still to see, and the lowest rank that it reaches.
    let mut path: Vec<(usize, Next, u32)> = Vec::new();
    for root in 0..count {
        let mut next = Some(root).filter(|&root| ranks[root] == UNSEEN);
        loop {
            if let Some(node) = next.take() {
                waiting.push(node);
                ranks[node] = waiting.len() as u32;
                path.push((node, successors(node), ranks[node]));
            }
            let Some((node, rest, lowest)) = path.last_mut() else {
                break;
            };
            match rest.next() {
                Some(other) if ranks[other] == UNSEEN => next = Some(other),
                Some(other) => *lowest = ranks[other].min(*lowest),
                None => {
                    let (rank, lowest) = (ranks[*node], *lowest);
                    path.pop();
                    if let Some((_, _, outer)) = path.last_mut() {
                        *outer = lowest.min(*outer);
                    }
                    if lowest == rank {
                        let members = &mut waiting[rank as usize - 1..];
                        members.reverse();
                        members.iter().for_each(|&member| ranks[member] = DONE);
                        found(members);
                        waiting.truncate(rank as usize - 1);
                    }
                }
            }
        }
    }
}
