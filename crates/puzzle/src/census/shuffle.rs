//! What an upward or downward move does to the ranks in a plane.
//!
//! The move rotates `width` neighbours in the reading order. Written in the factorial number system,
//! a rank has one digit for each tile, counting the smaller tiles after it, and only the digits of
//! those neighbours change. So ranks travel in *runs*, which share all but their later digits, and
//! the pattern of runs repeats with a *period*, once for each choice of the earlier digits.

use crate::{MAX_CENSUS_CELLS, factorial};

/// Runs at least this long are copied whole; shorter ones go a bit at a time.
const LONG_RUN: usize = 24;

pub(super) struct Shuffle {
    run: usize,
    period: usize,
    table: Table,
}

enum Table {
    /// For each run of a period, the run that it is filled from.
    Sources(Vec<u32>),
    /// For each rank of a period and a word beyond, how far it moves.
    Offsets(Vec<i32>),
}

impl Shuffle {
    /// The gap going down from a cell that `later` tiles follow, and the gap coming back up.
    pub fn pair(later: usize, width: usize) -> [Self; 2] {
        let [period, run] = [later, later - width].map(|n| factorial(n).unwrap_or(1) as usize);
        let down: Vec<u32> = (0..period / run)
            .map(|index| rotated(index, later, width))
            .collect();
        let mut up = vec![0; down.len()];
        down.iter()
            .zip(0..)
            .for_each(|(&to, from)| up[to as usize] = from);
        [Self::new(run, &down, &up), Self::new(run, &up, &down)]
    }

    /// Adds to `next`, the part of a plane from `first_word` on, what lands there from `plane`.
    pub fn apply(&self, plane: &[u64], first_word: usize, next: &mut [u64]) {
        match &self.table {
            Table::Sources(sources) => self.copy_runs(sources, plane, first_word * 64, next),
            // A period with short runs is never longer than a piece, so nothing leaves the piece.
            Table::Offsets(offsets) => {
                self.move_bits(offsets, &plane[first_word..][..next.len()], next)
            }
        }
    }

    fn new(run: usize, targets: &[u32], sources: &[u32]) -> Self {
        let period = run * targets.len();
        let table = if run >= LONG_RUN {
            Table::Sources(sources.to_vec())
        } else {
            let offsets = targets
                .iter()
                .zip(0..)
                .map(|(&to, from)| (to as i32 - from) * run as i32);
            let by_rank = offsets.flat_map(|offset| std::iter::repeat_n(offset, run));
            Table::Offsets(by_rank.cycle().take(period + 64).collect())
        };
        Self { run, period, table }
    }

    fn copy_runs(&self, sources: &[u32], plane: &[u64], first: usize, next: &mut [u64]) {
        // Any runs in the padding at the end of a plane are filled from beyond it, with zeros.
        let runs = next.len() * 64 / self.run;
        let mut index = first % self.period / self.run;
        let mut base = first - first % self.period;
        let mut writer = Writer {
            words: next,
            word: 0,
            pending: 0,
            filled: 0,
        };
        for _ in 0..runs {
            let from = base + sources[index] as usize * self.run;
            let mut done = 0;
            while done < self.run {
                let count = (self.run - done).min(64);
                writer.push(read(plane, from + done, count), count);
                done += count;
            }
            index += 1;
            if index == sources.len() {
                (index, base) = (0, base + self.period);
            }
        }
        writer.flush();
    }

    fn move_bits(&self, offsets: &[i32], words: &[u64], next: &mut [u64]) {
        let (mut phase, stride) = (0, 64 % self.period);
        for (index, &word) in words.iter().enumerate() {
            let (mut word, offsets) = (word, &offsets[phase..phase + 64]);
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                let to = (index * 64 + bit).wrapping_add_signed(offsets[bit] as isize);
                next[to / 64] |= 1 << (to % 64);
                word &= word - 1;
            }
            phase += stride;
            if phase >= self.period {
                phase -= self.period;
            }
        }
    }
}

/// The run that run `index` becomes when the last of `width` tiles is carried to their front.
fn rotated(mut index: usize, later: usize, width: usize) -> u32 {
    let mut digits = [0; MAX_CENSUS_CELLS];
    for place in (0..width).rev() {
        digits[place] = index % (later - place);
        index /= later - place;
    }
    for place in (1..width).rev() {
        // Exchanging two neighbours: the first is the larger exactly when its digit is.
        let (a, b) = (digits[place - 1], digits[place]);
        (digits[place - 1], digits[place]) = if a > b { (b, a - 1) } else { (b + 1, a) };
    }
    (0..width).fold(0, |index, place| index * (later - place) + digits[place]) as u32
}

/// Up to a word of bits, from any place.
fn read(words: &[u64], from: usize, count: usize) -> u64 {
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    ((word(from / 64) | word(from / 64 + 1) << 64) >> (from % 64)) as u64 & u64::MAX >> (64 - count)
}

/// Packs bits end to end, adding them to what the words hold.
struct Writer<'a> {
    words: &'a mut [u64],
    word: usize,
    pending: u64,
    filled: usize,
}

impl Writer<'_> {
    fn push(&mut self, bits: u64, count: usize) {
        let wide = u128::from(bits) << (self.filled % 64);
        self.pending |= wide as u64;
        self.filled += count;
        if self.filled >= 64 {
            self.flush();
            (self.word, self.pending, self.filled) =
                (self.word + 1, (wide >> 64) as u64, self.filled - 64);
        }
    }

    fn flush(&mut self) {
        if let Some(word) = self.words.get_mut(self.word) {
            *word |= self.pending;
        }
    }
}
