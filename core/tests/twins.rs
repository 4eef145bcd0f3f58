//! Each algorithm of the core against a naive twin, on seeded random input.

mod support;

use std::collections::{BTreeSet, HashMap, HashSet};

use support::Random;
use tiltyard_core::bfs::{Bfs, Seen};
use tiltyard_core::compression::Compression;
use tiltyard_core::modular::ModInt;
use tiltyard_core::{grid, knight};

fn distances_by_layers(graph: &[Vec<usize>], seen: impl Seen<usize>) -> Vec<Option<usize>> {
    let mut distances = vec![None; graph.len()];
    let mut search = Bfs::new([0, 1, 0], seen);
    while !search.layer().is_empty() {
        for &node in search.layer() {
            assert_eq!(distances[node].replace(search.depth()), None, "{node} came twice");
        }
        search.advance(|node| graph[node].clone());
    }
    distances
}

#[test]
fn bfs_agrees_with_relaxing_every_edge() {
    let mut random = Random::new(1);
    for _ in 0..500 {
        let nodes = 2 + random.below(30);
        let graph: Vec<Vec<usize>> = (0..nodes)
            .map(|_| (0..random.below(4)).map(|_| random.below(nodes) as usize).collect())
            .collect();
        let walls: Vec<bool> = graph.iter().map(|_| random.below(6) == 0).collect();

        let mut expected: Vec<_> =
            (0..graph.len()).map(|node| (node < 2 && !walls[node]).then_some(0)).collect();
        for distance in 0..graph.len() {
            for (from, targets) in graph.iter().enumerate() {
                for &to in targets {
                    if expected[from] == Some(distance) && !walls[to] {
                        expected[to].get_or_insert(distance + 1);
                    }
                }
            }
        }

        let hashed: HashSet<_> = (0..graph.len()).filter(|&node| walls[node]).collect();
        assert_eq!(distances_by_layers(&graph, hashed), expected);
        assert_eq!(distances_by_layers(&graph, walls.clone()), expected);
        let goal = random.below(nodes) as usize;
        let found = Bfs::new([0, 1], walls).distance_to(|it| it == goal, |it| graph[it].clone());
        assert_eq!(found, expected[goal]);
    }
}

#[test]
fn the_grid_search_agrees_with_the_general_one() {
    let mut random = Random::new(7);
    for _ in 0..3000 {
        let mut cells = vec![grid::WALL; 50];
        cells[5..45].fill_with(|| [b'a', b'b', b'b', grid::WALL][random.below(4) as usize]);
        let [start, goal] = [(); 2].map(|()| 5 + random.below(40) as usize);
        let (long, short) = ([5, -3, 5], [-1, 2]);

        let offsets = |at: usize| if cells[at] == b'a' { &long[..] } else { &short[..] };
        let successors = |at: usize| offsets(at).iter().map(move |&by| at.wrapping_add_signed(by));
        let walls: Vec<_> = cells.iter().map(|&cell| cell == grid::WALL).collect();
        let expected = Bfs::new([start], walls).distance_to(|at| at == goal, successors);

        let found = grid::distance(cells, start, goal, |cell| match cell.letter() {
            b'a' => cell.step(&long),
            _ => cell.step(&short),
        });
        assert_eq!(found, if start == goal { Some(0) } else { expected });
    }
}

#[test]
fn the_knight_metric_agrees_with_playing_every_move() {
    let jumps = (-2..=2_i64).flat_map(|x| (-2..=2_i64).map(move |y| (x, y)));
    let jumps: BTreeSet<_> = jumps.filter(|(x, y)| x * x + y * y == 5).collect();
    assert_eq!(BTreeSet::from(knight::MOVES), jumps);

    let mut played = HashMap::from([((0, 0), 0)]);
    for moves in 0..=25 {
        let layer: Vec<_> = played.iter().filter(|it| *it.1 == moves).map(|it| *it.0).collect();
        assert_eq!(knight::layer_size(moves), layer.len() as u128);
        assert_eq!(knight::count_within(moves), played.len() as u128);
        for (x, y) in layer {
            assert_eq!(knight::distance(x, y), moves, "({x}, {y})");
            for (dx, dy) in &jumps {
                played.entry((x + dx, y + dy)).or_insert(moves + 1);
            }
        }
    }
}

#[test]
fn a_far_square_is_one_move_beyond_its_nearest_neighbour() {
    let mut random = Random::new(2);
    for _ in 0..20_000 {
        let [x, y] = [(); 2].map(|()| random.of_any_length().clamp(i64::MIN + 2, i64::MAX - 2));
        let nearest = knight::MOVES.iter().map(|(dx, dy)| knight::distance(x + dx, y + dy)).min();
        if (x, y) != (0, 0) {
            assert_eq!(Some(knight::distance(x, y) - 1), nearest, "({x}, {y})");
        }
    }
    // 2^62 moves of (-2, ±1), and (2^64 + 2) / 3 moves that gain 3 each.
    assert_eq!(knight::distance(i64::MIN, 0), 1 << 62);
    assert_eq!(knight::distance(i64::MIN, i64::MIN), 6_148_914_691_236_517_206);
}

#[test]
fn compression_agrees_with_an_ordered_set() {
    let mut random = Random::new(3);
    for round in 0..600 {
        let count = random.below(if round % 10 == 0 { 3000 } else { 12 });
        let coordinates: Vec<i64> = (0..count)
            .map(|_| match (round % 3, random.below(20)) {
                (0, _) => random.of_any_length(),
                (1, 0) => i64::MIN + random.below(2) as i64,
                (1, 1) => i64::MAX - random.below(2) as i64,
                _ => random.below(2 * count) as i64 - 5,
            })
            .collect();
        let set: BTreeSet<_> = coordinates.iter().copied().collect();
        let line = Compression::new(coordinates.clone());
        assert!(line.points().iter().eq(&set));

        for probe in (-8..8).chain([i64::MIN, i64::MAX, random.of_any_length()]) {
            let below = set.range(..probe).count();
            if set.contains(&probe) {
                assert_eq!(line.locate(probe), Ok(below));
                let follows_a_point = probe == i64::MIN || set.contains(&(probe - 1));
                assert_eq!(line.gap(below).is_none(), follows_a_point);
            } else {
                let first = set.range(..probe).next_back().map_or(i64::MIN, |point| point + 1);
                let last = set.range(probe..).next().map_or(i64::MAX, |point| point - 1);
                assert_eq!((line.locate(probe), line.gap(below)), (Err(below), Some(first..=last)));
            }
        }

        let kept = random.below(8) as usize;
        let mut sorted = coordinates.clone();
        sorted.sort();
        let lowest: BTreeSet<_> = sorted.iter().take(kept).collect();
        assert!(Compression::lowest(&coordinates, kept).points().iter().eq(lowest));
    }
}

fn check_residues<const P: u32>(random: &mut Random) {
    let reduce = |value: i128| ((value % i128::from(P) + i128::from(P)) % i128::from(P)) as u32;
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| i128::from(random.of_any_length()));
        let (x, y) = (ModInt::<P>::new(a), ModInt::<P>::new(b));
        assert_eq!([x + y, x - y, x * y].map(ModInt::value), [a + b, a - b, a * b].map(reduce));

        let mut updated = x;
        updated += y;
        updated *= y;
        updated -= x;
        assert_eq!(updated.value(), reduce(i128::from(reduce(a + b)) * b - a));
        if reduce(b) != 0 {
            assert_eq!(reduce(i128::from((x / y).value()) * b), reduce(a));
        }
        let exponent = random.below(40);
        let power = (0..exponent).fold(1, |power, _| reduce(i128::from(power) * a));
        assert_eq!(x.pow(exponent).value(), power);
    }
}

#[test]
fn residues_agree_with_wide_integers() {
    let mut random = Random::new(4);
    check_residues::<2>(&mut random);
    check_residues::<13>(&mut random);
    check_residues::<1_000_000_007>(&mut random);
    check_residues::<4_294_967_291>(&mut random);
}

#[test]
#[should_panic(expected = "cannot invert 0 modulo 13")]
fn dividing_by_zero_panics() {
    let _ = ModInt::<13>::new(1) / ModInt::new(13);
}
