//! Each hack on an algorithm that has its weakness. Steps are counted, so that nothing is timed.
//!
//! Those on libstdc++ and CPython need the real thing, and are among the tests of the commands.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use crate::support::{format, rows};

const LIST: &str = "n: 1..=8000; a[n]: 1..=1e9";
const GRAPH: &str = "n: 2..=6000, m: 1..=6000; graph(1..=n, m) simple { w: 1..=1e9 }";

fn input(text: &str, family: &str) -> String {
    let format = format(text);
    let input = format.large_input(family, 1, usize::MAX).unwrap();
    format.validate(&input).unwrap_or_else(|error| panic!("{family}: {error}"));
    input
}

/// Whether the hack takes twenty times the steps of a random input.
fn slows(text: &str, hack: &str, steps: impl Fn(&[Vec<i128>]) -> usize) -> bool {
    let random = format(text).large_families().remove(0).name;
    let [hacked, plain] = [hack, &random].map(|family| steps(&rows(&input(text, family))));
    eprintln!("{hack}: {hacked} steps against {plain}");
    hacked > 20 * plain
}

fn neighbours(rows: &[Vec<i128>]) -> Vec<Vec<(usize, i128)>> {
    let mut lists = vec![Vec::new(); rows[0][0] as usize + 1];
    for edge in &rows[1..] {
        let (from, to) = (edge[0] as usize, edge[1] as usize);
        lists[from].push((to, edge[2]));
        lists[to].push((from, edge[2]));
    }
    lists
}

#[test]
fn quicksort_on_the_middle_element() {
    let steps = |rows: &[Vec<i128>]| {
        let (mut values, mut steps) = (rows[1].clone(), 0);
        let mut parts = vec![(0, values.len() as isize - 1)];
        while let Some((low, high)) = parts.pop() {
            let (pivot, mut left, mut right) = (values[(low + high) as usize / 2], low, high);
            while left <= right {
                while values[left as usize] < pivot {
                    left += 1;
                }
                while values[right as usize] > pivot {
                    right -= 1;
                }
                if left <= right {
                    values.swap(left as usize, right as usize);
                    (left, right) = (left + 1, right - 1);
                }
            }
            steps += (high - low) as usize;
            parts.extend([(low, right), (left, high)].into_iter().filter(|it| it.0 < it.1));
        }
        steps
    };
    assert!(slows(LIST, "middle-pivot", steps) && slows(LIST, "organ-pipe", steps));
    assert!(slows("n: 1..=8000; a[n]: 1..=n distinct", "middle-pivot", steps));
}

#[test]
fn a_table_that_takes_the_low_bits() {
    let steps = |rows: &[Vec<i128>]| {
        let mut slots = HashMap::<_, Vec<_>>::new();
        let insert = |&key: &i128| {
            let slot = slots.entry(key % 16_384).or_default();
            let place = slot.iter().position(|&other| other == key).unwrap_or(slot.len());
            slot.extend((place == slot.len()).then_some(key));
            place + 1
        };
        rows[1].iter().map(insert).sum()
    };
    assert!(slows(LIST, "equal-low-bits", steps));
}

#[test]
fn spfa() {
    let steps = |rows: &[Vec<i128>]| {
        let (lists, mut queue, mut steps) = (neighbours(rows), VecDeque::from([1]), rows.len());
        let (mut best, mut is_queued) = (vec![i128::MAX; lists.len()], vec![false; lists.len()]);
        best[1] = 0;
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            steps += lists[from].len();
            for &(to, weight) in &lists[from] {
                if best[from] + weight < best[to] {
                    best[to] = best[from] + weight;
                    queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                }
            }
        }
        steps
    };
    assert!(slows(GRAPH, "shortcuts-on-a-path", steps));
}

#[test]
fn dijkstra_that_keeps_stale_entries() {
    let steps = |rows: &[Vec<i128>]| {
        let (lists, mut steps) = (neighbours(rows), rows.len());
        let (mut best, mut heap) =
            (vec![i128::MAX; lists.len()], BinaryHeap::from([Reverse((0, 1))]));
        best[1] = 0;
        while let Some(Reverse((_, from))) = heap.pop() {
            steps += lists[from].len();
            for &(to, weight) in &lists[from] {
                if best[from] + weight < best[to] {
                    best[to] = best[from] + weight;
                    heap.push(Reverse((best[to], to)));
                }
            }
        }
        steps
    };
    assert!(slows(GRAPH, "improving-hub", steps));
}

#[test]
fn union_find_with_no_rank_whichever_way_it_joins() {
    let steps = |rows: &[Vec<i128>], child: usize| {
        let (mut parents, mut steps) = (Vec::from_iter(0..=rows[0][0] as usize), rows.len());
        for pair in &rows[1..] {
            let roots = [pair[0], pair[1]].map(|vertex| {
                let mut vertex = vertex as usize;
                while parents[vertex] != vertex {
                    (vertex, steps) = (parents[vertex], steps + 1);
                }
                vertex
            });
            parents[roots[child]] = roots[1 - child];
        }
        steps
    };
    let queries = "n: 2..=6000, q: 1..=6000; repeat q { u: 1..=n, v: 1..=n }";
    for text in [GRAPH, queries] {
        for (hack, child) in [("chain-upward", 0), ("chain-downward", 1)] {
            let steps = steps(&rows(&input(text, hack)), child);
            assert!(steps > 3000 * 3000 / 2, "{text}: {hack} takes {steps} steps");
        }
    }
}

#[test]
fn a_polynomial_hash_that_wraps() {
    let hash = |word: &[u8], base: u64| {
        word.iter().fold(0, |sum: u64, &letter| sum.wrapping_mul(base).wrapping_add(letter.into()))
    };
    let collide = |a: &[u8], b: &[u8]| {
        a != b && [31, 131, 1_000_003].iter().all(|&it| hash(a, it) == hash(b, it))
    };
    let words = input(r#"n: 1..=100; repeat n { string("a-z", 1..=1e4) }"#, "thue-morse");
    let words: Vec<_> = words.lines().skip(1).map(str::as_bytes).collect();
    assert!(collide(words[0], words[1]));
    let text = input(r#"string("a-z", 1..=1e5)"#, "thue-morse");
    let (first, second) = text.trim().as_bytes().split_at(1024);
    assert!(collide(first, second));
}

#[test]
fn a_table_that_is_cleared_at_the_cost_of_its_capacity() {
    let tests = "t: 1..=3000; tests t { n: 1..=6000; a[n]: 0..=9 }; require sum(n) <= 6000";
    let steps = |rows: &[Vec<i128>]| {
        let capacities = rows[1..].iter().step_by(2).scan(0, |capacity, n| {
            *capacity = (n[0] as usize).max(*capacity);
            Some(*capacity)
        });
        capacities.sum()
    };
    assert!(slows(tests, "huge-test-first", steps));
}

#[test]
fn miller_rabin_with_too_few_bases() {
    let passes = |n: u128, base: u128| {
        let twos = (n - 1).trailing_zeros();
        let bits = (0..64).rev().map(|bit| ((n - 1) >> twos >> bit) & 1);
        let start = bits.fold(1, |power, bit| power * power % n * base.pow(bit as u32) % n);
        let squares = std::iter::successors(Some(start), |it| Some(it * it % n));
        start == 1 || squares.take(twos as usize).any(|it| it == n - 1)
    };
    let has_a_factor = |n: u128| (2..n.isqrt() + 1).any(|factor| n.is_multiple_of(factor));
    for (text, bases) in [
        ("n: 1..=1e7", &[2, 3][..]),
        ("n: 1..=1e18", &[2, 3, 5, 7, 11, 13, 17]),
        ("n: 1..=99; a[n]: 1..=1e12", &[2, 7, 61]),
        ("t: 1..=99; tests t { n: 2..=4e18 }", &[2, 3, 5, 7, 11, 13, 17, 19, 23]),
    ] {
        let mut numbers =
            rows(&input(text, "pseudoprimes")).concat().into_iter().map(|it| it as u128);
        let fools = |n| n > 99 && bases.iter().all(|&base| passes(n, base)) && has_a_factor(n);
        assert!(numbers.any(fools), "{text}");
    }
}

#[test]
fn a_search_that_follows_every_shortest_path() {
    for rules in ["", "simple connected", "directed acyclic"] {
        let text = format!("n: 2..=500, m: 1..=1000; graph(1..=n, m) {rules} {{ w: 1..=9 }}");
        let mut edges = rows(&input(&text, "diamonds"));
        let last = edges.remove(0)[0];
        edges.iter_mut().for_each(|edge| edge[..2].sort());
        edges.sort();
        // Each vertex has its distance, and the number of paths that are so short.
        let mut reached = HashMap::from([(1, (0, 1_u128))]);
        for edge in edges {
            let (distance, paths) = reached[&edge[0]];
            let next = reached.entry(edge[1]).or_insert((distance + edge[2], 0));
            assert_eq!(next.0, distance + edge[2]);
            next.1 += paths;
        }
        assert!(reached[&last].1 > u64::MAX.into(), "{text}");
    }
}

/// The records are those of OEIS A066150.
#[test]
fn room_for_too_few_divisors() {
    for (bound, record) in [("1e6", 240), ("1e9", 1344), ("1e12", 6720), ("1e18", 103_680)] {
        let mut number = rows(&input(&format!("n: 1..={bound}"), "most-divisors"))[0][0];
        let mut divisors = 1;
        for factor in 2..99 {
            let powers =
                std::iter::successors(Some(number), |it| (it % factor == 0).then_some(it / factor));
            let (count, rest) = (1..).zip(powers).last().unwrap();
            (divisors, number) = (divisors * count, rest);
        }
        assert_eq!((divisors, number), (record, 1));
    }
}

#[test]
fn a_bound_that_rests_on_growth() {
    let text = "n: 1..=1e5, q: 1..=1e5; a[n]: 1..=1e9; repeat q { l: 1..=n, r: l..=n }";
    let lines = rows(&input(text, "fibonacci"));
    assert_eq!(lines[1].len(), 44);
    assert!(lines[1].windows(3).all(|sides| sides[0] + sides[1] == sides[2]));
    assert!(lines[2..].contains(&vec![1, 44]));
    let powers = rows(&input(text, "doubling")).remove(1);
    assert!(powers[..30].iter().copied().eq((0..30).map(|power| 1 << power)));
}

#[test]
fn a_walk_over_every_word_that_ends_at_a_place() {
    let text = r#"string("a-z", 1..=6000); k: 1..=6000; repeat k { p: string("a-z", 1..=6000) }
        require sum(len(p)) <= 6000"#;
    let made = input(text, "nested-words");
    let lines = Vec::from_iter(made.lines());
    let suffixes =
        HashSet::<_>::from_iter(lines[2..].iter().filter(|word| lines[0].ends_with(**word)));
    assert!(lines[0].len() == 6000 && suffixes.len() > 100, "{}", suffixes.len());
}

#[test]
fn a_hack_is_offered_only_where_it_fits_and_keeps_every_property() {
    assert!(format("n: 1..=100; a[n]: 1..=999").hacks().is_empty());
    assert!(format("n: 1..=2e5; a[n]: 0..=1").hacks().is_empty());
    for text in [
        "n: 1..=6000; a[n]: -1e18..=1e18 distinct",
        "n: 1..=6000; a[n]: 5..=1e9 sorted",
        r#"t: 1..=2000; tests t { h: 2..=99, w: 2..=99; grid(h, w, ".#") }; require sum(h*w) <= 9000"#,
        "n: 1..=6000; a[n]: 1..=1e9; require sum(a) <= 1e10",
        "t: 1..=9; tests t { n: 1..=6000; repeat n { x: 1..=1e9 distinct } }; require sum(n) <= 6000",
        "n: 2..=6000, m: n-1..=6000; graph(0..n, m) simple connected ordered { 0..=1e4 }",
        "n: 2..=6000, m: 1..=6000; graph(1..=n, m) directed acyclic { 1..=1e9 }",
        r#"n: 1..=3000, q: 1..=99; string("()", n); repeat q { l: 1..=n, r: l..=n }"#,
    ] {
        let (format, mut count) = (format(text), 0);
        for hack in format.hacks() {
            input(text, &hack.name);
            count += 1;
        }
        assert!(count > 0, "{text}");
    }
}
