//! Trees, graphs, strings, permutations and intervals, in the mix that formats draw them in.

use std::ops::RangeInclusive;

use rand_pcg::rand_core::Rng;

use super::{Draw, Randomness};
use crate::recording::{Choice, Shape};
use crate::shape::{Pattern, Random, RandomSource, Rules, Topology, alphabet, variety};

/// Keeps the trait's methods out of `Draw`'s own.
struct Recorded<'a>(&'a mut Draw);

impl RandomSource for Recorded<'_> {
    fn below(&mut self, count: u64) -> u64 {
        self.0.int(0..=count - 1)
    }
}

impl Draw {
    /// The edges of a tree on `0..vertices`: mostly random, and at times a path, a star or the like.
    ///
    /// ```
    /// # let draw = &mut tiltyard_input::Draw::seeded(1);
    /// let n = draw.int(1..=8);
    /// let edges = draw.tree(n);
    /// assert_eq!(edges.len(), n - 1);
    /// ```
    #[track_caller]
    pub fn tree(&mut self, vertices: usize) -> Vec<(usize, usize)> {
        self.edges(Rules::TREE, vertices, 0..=vertices)
    }

    /// The edges of an undirected graph on `0..vertices`, with no loop and none twice. Their number
    /// is one of `edges` that such a graph can have.
    #[track_caller]
    pub fn graph(&mut self, vertices: usize, edges: RangeInclusive<usize>) -> Vec<(usize, usize)> {
        self.edges(Rules { simple: true, ..Rules::default() }, vertices, edges)
    }

    /// A [`graph`](Self::graph) in which every vertex can be reached from every other.
    #[track_caller]
    pub fn connected_graph(
        &mut self,
        vertices: usize,
        edges: RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        self.edges(Rules { simple: true, connected: true, ..Rules::default() }, vertices, edges)
    }

    /// A string over `letters`, which are written as in a format: `"a-z"`. It often has only a few
    /// of them, and at times runs, a period or a mirror image.
    #[track_caller]
    pub fn string(&mut self, letters: &str, lengths: RangeInclusive<usize>) -> String {
        let all = alphabet(letters).ok().filter(|all| !all.is_empty() && all.is_ascii());
        let Some(all) = all else { panic!("{letters:?} is not a set of ASCII characters") };
        let (list, random) = (self.begin(Shape::List, lengths), &mut self.unrecorded());
        let mut ranks: Vec<u8> = (0..all.len()).map(|rank| rank as u8).collect();
        random.mix(&mut ranks);
        ranks.truncate(variety(random));
        // Only the letters are recorded, so that it shrinks as any list does.
        let wishes = Pattern::any(random).string(random, &ranks, list.length);
        let letter = |wish: u8| {
            let rank = self.item_of(list, &mut |draw| draw.wish(all.len() as u64 - 1, wish.into()));
            char::from(all[rank as usize])
        };
        let text = wishes.into_iter().map(letter).collect();
        self.last_drawn = Some(list);
        text
    }

    /// `0..length` in a uniformly random order.
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut items: Vec<_> = (0..length).collect();
        self.shuffle(&mut items);
        items
    }

    /// Two integers of `range`, of which the first is at most the second.
    #[track_caller]
    pub fn interval<T>(&mut self, range: RangeInclusive<T>) -> (T, T)
    where
        T: Copy + Ord + TryInto<i128> + TryFrom<i128>,
    {
        let (one, other) = (self.int(range.clone()), self.int(range));
        (one.min(other), one.max(other))
    }

    /// For making wishes, which play no part in a replay.
    fn unrecorded(&mut self) -> Random {
        Random::new(if let Randomness::Random(random) = &mut self.source {
            random.next_u64()
        } else {
            0
        })
    }

    /// A rank up to `max`, which is `rank` when it is not played back.
    fn wish(&mut self, max: u64, rank: u64) -> u64 {
        if matches!(self.source, Randomness::Replay(_)) {
            return self.choose(max, max);
        }
        self.record(Choice { rank, max });
        rank
    }

    #[track_caller]
    fn edges(
        &mut self,
        rules: Rules,
        vertices: usize,
        counts: RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        assert!(vertices > 0, "cannot draw a tree or a graph with no vertices");
        let (fewest, most) = rules.edge_counts(vertices as u64);
        let possible = fewest.max(*counts.start() as u64)..=most.min(*counts.end() as u64);
        assert!(
            !possible.is_empty(),
            "such a graph on {vertices} vertices has {fewest}..={most} edges, not {counts:?}"
        );
        let (count, random) = (self.int(possible) as usize, &mut Recorded(self));
        let edges = Topology::any(random).edges(random, rules, vertices as u64, count);
        let edges = edges.expect("the count is a possible one").into_iter();
        edges.map(|(from, to)| (from as usize, to as usize)).collect()
    }
}
