use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use tiltyard_input::format::Format;
use tiltyard_input::shrink::Failure;

#[track_caller]
pub fn format(text: &str) -> Arc<Format> {
    Arc::new(Format::parse("--input", text).unwrap_or_else(|error| panic!("{error}")))
}

pub fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// Checks that it is only asked about legal inputs.
struct Legal<'a, F>(&'a Format, F);

impl<F: FnMut(&str) -> bool> Failure for Legal<'_, F> {
    fn recurs_on(&mut self, input: &str) -> bool {
        self.0.validate(input).unwrap_or_else(|error| panic!("{input}{error}"));
        self.1(input)
    }

    fn is_over(&self) -> bool {
        false
    }
}

#[track_caller]
pub fn shrunk(format: &Format, input: &str, mut fails: impl FnMut(&str) -> bool) -> String {
    assert!(fails(input), "the input to shrink does not fail");
    format.shrink(input, &mut Legal(format, fails)).unwrap()
}

/// The numbers of each line.
pub fn rows(text: &str) -> Vec<Vec<i128>> {
    text.lines().map(numbers).collect()
}

/// The input of each large family at `size`, by name.
pub fn large_inputs(format: &Format, size: usize) -> Vec<(String, String)> {
    let names = format.large_families().into_iter().map(|family| family.name);
    names.map(|name| (name.clone(), format.large_input(&name, 1, size).unwrap())).collect()
}

/// The fewest edges from `start` to each vertex that it reaches, with directions ignored.
pub fn depths(edges: &[Vec<i128>], start: i128) -> BTreeMap<i128, usize> {
    let mut neighbours = BTreeMap::<_, Vec<_>>::new();
    for edge in edges {
        neighbours.entry(edge[0]).or_default().push(edge[1]);
        neighbours.entry(edge[1]).or_default().push(edge[0]);
    }
    let (mut depths, mut queue) = (BTreeMap::new(), VecDeque::from([(start, 0)]));
    while let Some((vertex, depth)) = queue.pop_front() {
        if let Entry::Vacant(place) = depths.entry(vertex) {
            place.insert(depth);
            queue.extend(neighbours.get(&vertex).into_iter().flatten().map(|&it| (it, depth + 1)));
        }
    }
    depths
}
