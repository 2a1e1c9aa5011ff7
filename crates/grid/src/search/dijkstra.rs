use super::queue::Queue;

/// Dijkstra's algorithm on the caller's cells, each of which holds the least known cost of a node.
/// The caller offers the steps from each node that is settled.
#[derive(Debug)]
pub struct Dijkstra<'a, T, F> {
    queue: &'a mut Queue,
    cells: &'a mut [T],
    cost_in: F,
}

impl<'a, T, F: Fn(&mut T) -> &mut u32> Dijkstra<'a, T, F> {
    /// A search with nothing queued. `cost_in` finds the cost in a cell.
    pub fn new(queue: &'a mut Queue, cells: &'a mut [T], cost_in: F) -> Self {
        queue.clear();
        Self { queue, cells, cost_in }
    }

    /// Queues `node` at the cost that it has, as after a change to its steps.
    #[inline]
    pub fn revisit(&mut self, node: usize) {
        self.queue.push(*(self.cost_in)(&mut self.cells[node]), node);
    }

    /// Gives `node` this cost and queues it, if that is a gain. It is at least the last one settled.
    #[inline]
    pub fn offer(&mut self, node: usize, cost: u32) {
        let known = (self.cost_in)(&mut self.cells[node]);
        if cost < *known {
            *known = cost;
            self.queue.push(cost, node);
        }
    }

    /// The cheapest queued node and its cost, which is then final.
    #[inline]
    pub fn settle(&mut self) -> Option<(usize, u32)> {
        loop {
            let (cost, node) = self.queue.pop()?;
            if cost == *(self.cost_in)(&mut self.cells[node]) {
                return Some((node, cost));
            }
        }
    }
}
