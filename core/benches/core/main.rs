//! Each part of the core beside its rivals: the usual version with std alone, which is called
//! `reference`, and the well-known crates. A structure's time includes building it.

mod bitset;
mod graphs;
mod hashing;
mod numbers;
mod race;
mod random;
mod ranges;
mod search;
mod sets;
mod text;
mod tries;

criterion::criterion_group!(
    benches,
    text::scanner,
    text::output,
    search::bfs,
    search::knight_metric,
    search::grid_distances,
    graphs::dijkstra,
    graphs::zero_one_bfs,
    graphs::topological_order,
    graphs::bridges,
    graphs::spanning_tree,
    graphs::common_ancestors,
    ranges::compression,
    ranges::minima,
    ranges::binary_search,
    sets::multiset,
    sets::ordered_set,
    tries::letters,
    tries::bits,
    bitset::subset_sums,
    bitset::rows,
    bitset::single_bits,
    numbers::sieve,
    numbers::primality,
    numbers::residues,
    numbers::matrix_product,
    numbers::order_by_angle,
    hashing::map,
    hashing::substrings,
    random::ranges,
    random::shuffle,
);
criterion::criterion_main!(benches);
