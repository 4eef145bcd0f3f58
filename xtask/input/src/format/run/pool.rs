//! The members of each pool, with a record by which changes are taken back.

use std::collections::BTreeMap;

use super::values::{Value, Values};
use crate::format::model::{Access, PoolUse};

/// A member, after the index at which its round of the pool's scope starts. So a new test case
/// finds the pool empty, with nothing to clear.
type Key = (usize, Vec<Value>);

#[derive(Default)]
pub struct Pool {
    counts: BTreeMap<Key, usize>,
    changes: Vec<Change>,
}

struct Change {
    /// The index of the entry that made it.
    at: usize,
    key: Key,
    is_added: bool,
    size_after: Size,
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub members: usize,
    pub different: usize,
}

impl Pool {
    /// Gives how many there are then.
    fn shift(&mut self, key: &Key, is_added: bool) -> usize {
        let count = self.counts.entry(key.clone()).or_default();
        *count = if is_added { *count + 1 } else { *count - 1 };
        let count = *count;
        if count == 0 {
            self.counts.remove(key);
        }
        count
    }

    /// Takes back what the entries from `length` on did.
    pub fn truncate(&mut self, length: usize) {
        while let Some(change) = self.changes.pop_if(|change| change.at >= length) {
            self.shift(&change.key, !change.is_added);
        }
    }
}

impl Values<'_> {
    fn round_of(&self, pool: usize) -> usize {
        self.nodes[self.model.pools[pool].scope].round_start
    }

    /// The values of the last `count` entries.
    fn latest(&self, count: usize) -> Vec<Value> {
        let entries = &self.entries[self.entries.len() - count..];
        entries.iter().filter_map(|entry| entry.value().cloned()).collect()
    }

    /// For when the value of a field that uses a pool has been pushed.
    pub(super) fn update_pool(&mut self, PoolUse { pool, column, access }: PoolUse) {
        if access == Access::In || column + 1 < self.model.pools[pool].columns.len() {
            return;
        }
        let (key, is_added) =
            ((self.round_of(pool), self.latest(column + 1)), access == Access::Into);
        let Size { members, different } = self.pool_size(pool);
        let count = self.pools[pool].shift(&key, is_added);
        let size_after = match is_added {
            true => Size { members: members + 1, different: different + usize::from(count == 1) },
            false => Size { members: members - 1, different: different - usize::from(count == 0) },
        };
        let at = self.entries.len() - 1;
        self.pools[pool].changes.push(Change { at, key, is_added, size_after });
    }

    pub fn pool_size(&self, pool: usize) -> Size {
        let last = self.pools[pool].changes.last().filter(|it| it.key.0 == self.round_of(pool));
        last.map(|change| change.size_after).unwrap_or_default()
    }

    pub fn pool_count(&self, pool: usize, member: Vec<Value>) -> usize {
        self.pools[pool].counts.get(&(self.round_of(pool), member)).copied().unwrap_or(0)
    }

    /// The nearest value at or above `wish`, or at or below it, that the next field can take from
    /// its pool. In `(l, r): from s`, an `r` must go with the `l` before it.
    pub fn member_near(
        &self,
        pool: usize,
        column: usize,
        wish: &Value,
        is_upward: bool,
    ) -> Option<&Value> {
        let (round, start) = (self.round_of(pool), self.latest(column));
        let mut key = [&start[..], std::slice::from_ref(wish)].concat();
        let counts = &self.pools[pool].counts;
        let ((its_round, member), _) = if is_upward {
            counts.range((round, key)..).next()?
        } else {
            key.push(Value::greatest());
            counts.range(..(round, key)).next_back()?
        };
        (*its_round == round && member.starts_with(&start)).then(|| &member[column])
    }

    /// At or above `wish`, or else below it.
    pub fn nearest_member(&self, pool: usize, column: usize, wish: &Value) -> Option<&Value> {
        let near = |is_upward| self.member_near(pool, column, wish, is_upward);
        near(true).or_else(|| near(false))
    }

    /// All that `member_near` can give, in order.
    pub fn members(&self, pool: usize, column: usize) -> Vec<&Value> {
        let (round, start) = (self.round_of(pool), self.latest(column));
        let all = self.pools[pool].counts.range((round, start.clone())..).map(|(key, _)| key);
        let fitting = all.take_while(|key| key.0 == round && key.1.starts_with(&start));
        let mut members: Vec<_> = fitting.map(|key| &key.1[column]).collect();
        members.dedup();
        members
    }

    /// A value that has gone through the pool in this round. `choose` picks by number, from the oldest.
    pub fn recalled(
        &self,
        pool: usize,
        column: usize,
        choose: impl FnOnce(usize) -> usize,
    ) -> Option<&Value> {
        let changes = &self.pools[pool].changes;
        let changes = &changes[changes.partition_point(|it| it.key.0 < self.round_of(pool))..];
        (!changes.is_empty()).then(|| &changes[choose(changes.len())].key.1[column])
    }
}
