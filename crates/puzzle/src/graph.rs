//! The puzzle on any small graph: a tile on each vertex but one, sliding along the edges.

use crate::{
    Error, Tile, factorial,
    permutation::{rank, unrank},
};

/// The most vertices that a graph may have. Every arrangement is visited.
pub const MAX_VERTICES: usize = 10;

/// An undirected graph on the vertices from 0 to the highest that an edge names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    /// The graph with these edges. An edge given twice counts once.
    pub fn new(edges: &[(usize, usize)]) -> Result<Self, Error> {
        let vertices = edges
            .iter()
            .map(|&(a, b)| a.max(b).saturating_add(1))
            .max()
            .unwrap_or(0);
        if !(2..=MAX_VERTICES).contains(&vertices) {
            return Err(Error::GraphSize(vertices));
        }
        let mut neighbours = vec![Vec::new(); vertices];
        for &(a, b) in edges {
            if a == b {
                return Err(Error::Loop(a));
            }
            if !neighbours[a].contains(&b) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        Ok(Self { neighbours })
    }

    /// Wilson's exception: a hexagon whose centre is joined to two opposite corners.
    pub fn theta() -> Self {
        let edges = [
            (0, 1),
            (1, 2),
            (2, 3),
            (3, 4),
            (4, 5),
            (5, 0),
            (6, 0),
            (6, 3),
        ];
        Self::new(&edges).expect("seven vertices and no loop")
    }

    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    pub fn edges(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    /// Whether two colours suffice to make the ends of every edge differ.
    pub fn is_bipartite(&self) -> bool {
        (0..1u32 << self.vertices()).any(|colours| {
            let differ = |a: usize, b: usize| (colours >> a ^ colours >> b) & 1 == 1;
            self.neighbours
                .iter()
                .enumerate()
                .all(|(a, ends)| ends.iter().all(|&b| differ(a, b)))
        })
    }

    /// The size of each island: each set of arrangements that slides can turn into one another.
    pub fn islands(&self) -> Vec<usize> {
        let arrangements = factorial(self.vertices()).unwrap_or(0) as usize;
        let mut seen = vec![false; arrangements];
        (0..arrangements)
            .map(|start| self.flood(start, &mut seen))
            .filter(|&size| size > 0)
            .collect()
    }

    /// Marks all that can be reached from the arrangement of this rank, and counts what was new.
    fn flood(&self, start: usize, seen: &mut [bool]) -> usize {
        if std::mem::replace(&mut seen[start], true) {
            return 0;
        }
        let vertices = self.vertices();
        let (mut size, mut pending) = (0, vec![start]);
        while let Some(current) = pending.pop() {
            size += 1;
            let mut labels = unrank(current, vertices);
            let gap = labels
                .iter()
                .position(|&label| label == vertices as Tile)
                .unwrap_or(0);
            for &from in &self.neighbours[gap] {
                labels.swap(gap, from);
                let next = rank(labels.iter().copied(), vertices);
                labels.swap(gap, from);
                if !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        size
    }
}
