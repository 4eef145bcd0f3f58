//! A trie of words over any bytes.
//!
//! Checked against a list of words in the tests.

/// A multiset of words, for questions about prefixes. A word is a `&str`, a `Vec<u8>` or the like.
///
/// A change or a question takes a step for each letter, and a step searches among the letters that
/// can follow there. A node takes about 24 bytes whatever the alphabet, and stays after a removal.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut trie = LetterTrie::from_iter(["tea", "ten", "te", "tea"]);
/// assert_eq!((trie.count("tea"), trie.count_with_prefix("te")), (2, 4));
/// assert!(trie.remove("ten") && !trie.remove("t"));
/// assert!(trie.prefixes_of("teapot").eq([(2, 1), (3, 2)]));
/// assert_eq!(trie.longest_common_prefix("tent"), 2);
/// ```
#[derive(Clone, Debug)]
pub struct LetterTrie {
    nodes: Vec<Node>,
    /// Each node's edges stand together, ordered by letter, with room up to a power of two.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    first_edge: u32,
    degree: u32,
    /// How many words end here.
    ending: u32,
    /// How many end here or below.
    passing: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    letter: u8,
    to: u32,
}

impl LetterTrie {
    /// The node of the empty prefix. A node's number never changes, and is above its parent's.
    pub const ROOT: usize = 0;

    /// An empty trie.
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], edges: Vec::new() }
    }

    /// How many words it holds, repeats included.
    pub fn len(&self) -> usize {
        self.passing(Self::ROOT)
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds one copy, and gives its node. Panics at 2^32 words or edges.
    pub fn insert(&mut self, word: impl AsRef<[u8]>) -> usize {
        let mut node = Self::ROOT;
        self.nodes[node].passing = self.nodes[node].passing.checked_add(1).expect("too many words");
        for &letter in word.as_ref() {
            node = self.follow(node, letter).unwrap_or_else(|| self.add_child(node, letter));
            self.nodes[node].passing += 1;
        }
        self.nodes[node].ending += 1;
        node
    }

    /// Removes one copy, and says whether there was one.
    pub fn remove(&mut self, word: impl AsRef<[u8]>) -> bool {
        if !self.contains(&word) {
            return false;
        }
        let mut node = Self::ROOT;
        self.nodes[node].passing -= 1;
        for &letter in word.as_ref() {
            node = self.follow(node, letter).expect("the trie holds the word");
            self.nodes[node].passing -= 1;
        }
        self.nodes[node].ending -= 1;
        true
    }

    /// Whether it holds a copy.
    pub fn contains(&self, word: impl AsRef<[u8]>) -> bool {
        self.count(word) > 0
    }

    /// How many copies it holds.
    pub fn count(&self, word: impl AsRef<[u8]>) -> usize {
        self.find(word.as_ref()).map_or(0, |node| self.ending(node))
    }

    /// How many words start with `prefix`, or equal it.
    pub fn count_with_prefix(&self, prefix: impl AsRef<[u8]>) -> usize {
        self.find(prefix.as_ref()).map_or(0, |node| self.passing(node))
    }

    /// The words that `text` starts with, shortest first, each as its length and its count.
    pub fn prefixes_of<'a>(
        &'a self,
        text: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        let counts = self.path(text.as_ref()).map(|node| self.ending(node));
        counts.enumerate().filter(|&(_, count)| count > 0)
    }

    /// The most letters that `text` shares with the start of any word.
    pub fn longest_common_prefix(&self, text: impl AsRef<[u8]>) -> usize {
        self.path(text.as_ref()).count() - 1
    }

    /// The distinct words in ascending order, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<u8>, usize)> + '_ {
        let mut word = Vec::new();
        // A node, the length of its parent's word, and the letter between them.
        let mut waiting = vec![(Self::ROOT, 0, None)];
        std::iter::from_fn(move || loop {
            let (node, length, letter) = waiting.pop()?;
            word.truncate(length);
            word.extend(letter);
            for (letter, child) in self.children(node).rev() {
                waiting.push((child, word.len(), Some(letter)));
            }
            if self.ending(node) > 0 {
                return Some((word.clone(), self.ending(node)));
            }
        })
    }

    /// One more than the highest node: the length for a table with an entry for each.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Where `letter` leads, if any word goes on that way. Like the three methods below, it panics
    /// on a number that is no node's.
    #[inline]
    pub fn child(&self, node: usize, letter: u8) -> Option<usize> {
        self.follow(node, letter).filter(|&child| self.passing(child) > 0)
    }

    /// The letters that words go on with, in ascending order, each with where it leads.
    pub fn children(&self, node: usize) -> impl DoubleEndedIterator<Item = (u8, usize)> + '_ {
        let all = self.edges_of(node).iter().map(|edge| (edge.letter, edge.to as usize));
        all.filter(|&(_, child)| self.passing(child) > 0)
    }

    /// How many words end at `node`.
    #[inline]
    pub fn ending(&self, node: usize) -> usize {
        self.nodes[node].ending as usize
    }

    /// How many words end at `node` or below it.
    #[inline]
    pub fn passing(&self, node: usize) -> usize {
        self.nodes[node].passing as usize
    }

    #[inline]
    fn edges_of(&self, node: usize) -> &[Edge] {
        let Node { first_edge, degree, .. } = self.nodes[node];
        &self.edges[first_edge as usize..][..degree as usize]
    }

    /// Unlike `child`, it also leads to nodes that removals have emptied.
    #[inline]
    fn follow(&self, node: usize, letter: u8) -> Option<usize> {
        let edges = self.edges_of(node);
        let index = edges.binary_search_by_key(&letter, |edge| edge.letter).ok()?;
        Some(edges[index].to as usize)
    }

    #[inline]
    fn find(&self, word: &[u8]) -> Option<usize> {
        word.iter().try_fold(Self::ROOT, |node, &letter| self.follow(node, letter))
    }

    /// The root, and then a node for each letter while some word has them all.
    fn path<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let mut letters = text.iter();
        std::iter::successors(Some(Self::ROOT), move |&node| self.child(node, *letters.next()?))
    }

    #[inline]
    fn add_child(&mut self, parent: usize, letter: u8) -> usize {
        let child = self.nodes.len();
        self.nodes.push(Node::default());
        let node = &mut self.nodes[parent];
        let (mut first, degree) = (node.first_edge as usize, node.degree as usize);
        if degree == 0 || degree.is_power_of_two() {
            // Out of room, so the edges move to the end, where they get twice as much.
            let end = self.edges.len();
            self.edges.resize(end + (2 * degree).max(1), Edge::default());
            assert!(u32::try_from(self.edges.len()).is_ok(), "too many letters");
            if degree > 0 {
                self.edges.copy_within(first..first + degree, end);
            }
            first = end;
        }
        node.first_edge = first as u32;
        node.degree += 1;
        let mut slot = first + degree;
        while slot > first && self.edges[slot - 1].letter > letter {
            self.edges[slot] = self.edges[slot - 1];
            slot -= 1;
        }
        self.edges[slot] = Edge { letter, to: child as u32 };
        child
    }
}

impl Default for LetterTrie {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: AsRef<[u8]>> Extend<W> for LetterTrie {
    fn extend<I: IntoIterator<Item = W>>(&mut self, words: I) {
        for word in words {
            self.insert(word);
        }
    }
}

impl<W: AsRef<[u8]>> FromIterator<W> for LetterTrie {
    fn from_iter<I: IntoIterator<Item = W>>(words: I) -> Self {
        let mut trie = Self::new();
        trie.extend(words);
        trie
    }
}
