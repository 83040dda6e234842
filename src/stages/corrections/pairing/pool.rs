//! Old and new things that are paired in rounds, the surest evidence first.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many partners are tried for each, which keeps a page of like sentences from costing its length squared.
pub const MOST_TRIED: usize = 100;

/// Both sides hold what is not yet paired, in order.
pub struct Pool<T> {
    pub old: Vec<T>,
    pub new: Vec<T>,
}

pub fn key(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

impl<T> Pool<T> {
    /// Takes each old one with the first new one that has its key and is allowed.
    pub fn take(
        &mut self,
        key: &dyn Fn(&T) -> Option<u64>,
        allowed: &dyn Fn(&T, &T) -> bool,
    ) -> Vec<(T, T)> {
        self.take_best(key, &|old, new| allowed(old, new).then_some(1.0))
    }

    /// The same, with the new one that scores highest. None scores more than 1.
    pub fn take_best(
        &mut self,
        key: &dyn Fn(&T) -> Option<u64>,
        score: &dyn Fn(&T, &T) -> Option<f32>,
    ) -> Vec<(T, T)> {
        if self.old.is_empty() || self.new.is_empty() {
            return Vec::new();
        }
        let mut waiting: HashMap<u64, VecDeque<usize>> = HashMap::new();
        for (at, new) in self.new.iter().enumerate() {
            if let Some(key) = key(new) {
                waiting.entry(key).or_default().push_back(at);
            }
        }
        let mut new: Vec<Option<T>> = self.new.drain(..).map(Some).collect();
        let mut pairs = Vec::new();
        for old in std::mem::take(&mut self.old) {
            let queue = key(&old).and_then(|key| waiting.get_mut(&key));
            let partner = queue.and_then(|queue| {
                let scores = queue.iter().map(|&at| score(&old, new[at].as_ref()?));
                let best = best(scores)?;
                new[queue.remove(best)?].take()
            });
            match partner {
                Some(new) => pairs.push((old, new)),
                None => self.old.push(old),
            }
        }
        self.new = new.into_iter().flatten().collect();
        pairs
    }
}

fn best(scores: impl Iterator<Item = Option<f32>>) -> Option<usize> {
    let mut best: Option<(usize, f32)> = None;
    for (at, score) in scores.take(MOST_TRIED).enumerate() {
        match score {
            Some(1.0..) => return Some(at),
            Some(score) if best.is_none_or(|(_, best)| score > best) => best = Some((at, score)),
            _ => {}
        }
    }
    best.map(|(at, _)| at)
}
