use criterion::Criterion;
use tiltyard_core::prelude::*;

use crate::race::{random_values, Race};

/// Of 1 to 12 letters.
fn random_words(seed: u64) -> Vec<Vec<u8>> {
    let word = |value: i64| {
        let length = 1 + (value % 12) as u32;
        (0..length).map(|place| b'a' + (value / 12 / 26_i64.pow(place) % 26) as u8).collect()
    };
    random_values(seed).into_iter().map(word).collect()
}

/// Counts whole words, since the crates keep no count for a prefix.
pub fn letters(criterion: &mut Criterion) {
    let (words, others) = (random_words(1), random_words(2));
    let wanted = || words.iter().chain(&others);
    Race::of(criterion, "letter-trie", || {
        let trie = LetterTrie::from_iter(&words);
        wanted().map(|word| trie.count(word)).sum::<usize>()
    })
    .against("reference", || {
        let mut nodes = vec![([0_u32; 26], 0_u32)];
        for word in &words {
            let mut node = 0;
            for letter in word.iter().map(|letter| usize::from(letter - b'a')) {
                if nodes[node].0[letter] == 0 {
                    nodes[node].0[letter] = nodes.len() as u32;
                    nodes.push(([0; 26], 0));
                }
                node = nodes[node].0[letter] as usize;
            }
            nodes[node].1 += 1;
        }
        let child = |node: usize, letter: &u8| {
            Some(nodes[node].0[usize::from(letter - b'a')] as usize).filter(|&child| child > 0)
        };
        let ends = wanted().filter_map(|word| word.iter().try_fold(0, child));
        ends.map(|node| nodes[node].1 as usize).sum()
    })
    .against("qp-trie", || {
        let mut trie = qp_trie::Trie::<&[u8], usize>::new();
        for word in &words {
            *trie.entry(word).or_insert(0) += 1;
        }
        wanted().filter_map(|word| trie.get(&word[..])).sum()
    })
    .against("radix_trie", || {
        let mut trie = radix_trie::Trie::<&[u8], usize>::new();
        for word in &words {
            trie.map_with_default(word, |count| *count += 1, 1);
        }
        wanted().filter_map(|word| trie.get(&&word[..])).sum()
    });
}

pub fn bits(criterion: &mut Criterion) {
    const BITS: u32 = 30;
    let shortened = |seed| random_values(seed).into_iter().map(|value| value as u64 % (1 << BITS));
    let (values, probes) = (Vec::from_iter(shortened(1)), Vec::from_iter(shortened(2)));
    Race::of(criterion, "bit-trie", || {
        let trie = BitTrie::from_iter(values.iter().copied());
        probes.iter().filter_map(|&probe| trie.min_xor(probe)).collect::<Vec<_>>()
    })
    .against("reference", || {
        let mut children = vec![[0_u32; 2]];
        for value in &values {
            let mut node = 0;
            for side in (0..BITS).rev().map(|bit| (value >> bit & 1) as usize) {
                if children[node][side] == 0 {
                    children[node][side] = children.len() as u32;
                    children.push([0; 2]);
                }
                node = children[node][side] as usize;
            }
        }
        let least = |probe: &u64| {
            let (mut node, mut xor) = (0, 0);
            for side in (0..BITS).rev().map(|bit| (probe >> bit & 1) as usize) {
                let differs = usize::from(children[node][side] == 0);
                xor = 2 * xor + differs as u64;
                node = children[node][side ^ differs] as usize;
            }
            xor
        };
        probes.iter().map(least).collect()
    });
}
