//! Times the census against a plain `HashSet` search, and prints the ratios.
//!
//! `cargo bench -p proofpress-puzzle` runs both sizes; add `-- 3x3` to leave out the 4×3.

#[path = "../tests/puzzle/published.rs"]
mod published;

use std::{
    collections::HashSet,
    hint::black_box,
    io::{IsTerminal, stderr},
    time::{Duration, Instant},
};

use proofpress_puzzle::Census;

const ROUNDS: usize = 20;

fn main() {
    // The two take turns, so that a busy spell on the machine slows both.
    let (mut plain, mut ranked) = (Duration::MAX, Duration::MAX);
    let mut boards = 0;
    for _ in 0..ROUNDS {
        let (expected, plain_time) = timed(plain_search);
        let (census, ranked_time) = timed(|| census(3, 3, |_| {}));
        assert_eq!(census.by_distance(), expected);
        (plain, ranked, boards) = (
            plain.min(plain_time),
            ranked.min(ranked_time),
            census.reachable(),
        );
    }
    let plain_per_board = nanoseconds_each(plain, boards);
    println!("3x3, best of {ROUNDS}, {boards} boards");
    println!("  plain search  {plain:>9.2?}  {plain_per_board:6.2} ns a board");
    report(ranked, boards, plain_per_board);

    if !std::env::args().any(|argument| argument == "3x3") {
        large(plain_per_board);
    }
}

fn large(plain_per_board: f64) {
    let (census, time) = timed(|| {
        census(4, 3, |census| {
            if stderr().is_terminal() {
                eprint!(
                    "distance {}: {} boards\r",
                    census.diameter(),
                    census.reachable()
                );
            }
        })
    });
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!(
        "4x3, one run on {cores} cores, {} boards",
        census.reachable()
    );
    report(time, census.reachable(), plain_per_board);
    if let Some(megabytes) = peak_megabytes() {
        println!("  peak memory   {megabytes} MB");
    }
    match published::distances(4, 3) {
        Some(expected) => {
            assert_eq!(census.by_distance(), expected);
            println!(
                "  equal to distances.json at all {} distances",
                expected.len()
            );
        }
        None => {
            println!("  not compared with distances.json: PROOFPRESS_REFERENCE_DATA is not set")
        }
    }
}

fn census(width: usize, height: usize, progress: impl FnMut(&Census)) -> Census {
    let mut census = Census::new(black_box(width), black_box(height)).unwrap();
    census.finish(progress);
    census
}

/// The obvious 3×3 search: boards in the standard hash set, four bits a cell.
fn plain_search() -> Vec<u64> {
    let solved: u64 = black_box(0x0_8765_4321);
    let mut seen = HashSet::from([solved]);
    let (mut layer, mut counts) = (vec![(solved, 8usize)], Vec::new());
    while !layer.is_empty() {
        counts.push(layer.len() as u64);
        let mut next = Vec::new();
        for (board, gap) in layer {
            let moves = [
                (gap >= 3, -3),
                (gap % 3 > 0, -1),
                (gap % 3 < 2, 1),
                (gap < 6, 3),
            ];
            for (_, step) in moves.into_iter().filter(|&(allowed, _)| allowed) {
                let to = gap.wrapping_add_signed(step);
                let tile = board >> (4 * to) & 0xf;
                let moved = board ^ tile << (4 * to) ^ tile << (4 * gap);
                if seen.insert(moved) {
                    next.push((moved, to));
                }
            }
        }
        layer = next;
    }
    counts
}

fn report(time: Duration, boards: u64, plain_per_board: f64) {
    let each = nanoseconds_each(time, boards);
    let ratio = plain_per_board / each;
    println!(
        "  census        {time:>9.2?}  {each:6.2} ns a board, {ratio:.1}× the plain search's speed"
    );
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn nanoseconds_each(time: Duration, boards: u64) -> f64 {
    time.as_nanos() as f64 / boards as f64
}

/// The process's peak resident memory, where Linux reports it.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}
