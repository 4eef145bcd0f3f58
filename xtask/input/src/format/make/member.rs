//! Draws a member of a pool.

use super::numbers::Numbers;
use crate::format::model::PoolUse;
use crate::format::run::values::Value;
use crate::format::study::search::Search;
use crate::shape::{Random, RandomSource};

const ATTEMPTS: usize = 8;

/// The least, the greatest, the latest or any, as `numbers` suggests.
pub fn draw(search: Search, from: PoolUse, numbers: Numbers, random: &mut Random) -> Option<Value> {
    let values = search.slot.values;
    for attempt in 0..ATTEMPTS {
        let mut recalled = |choose: fn(&mut Random, usize) -> usize| {
            values.recalled(from.pool, from.column, |count| choose(random, count)).cloned()
        };
        let wish = match if attempt == 0 { numbers } else { Numbers::Uniform } {
            Numbers::Least => Value::LEAST,
            Numbers::Greatest => Value::greatest(),
            Numbers::NearGreatest(_) | Numbers::Echo => recalled(|_, count| count - 1)?,
            _ => recalled(|random, count| random.index(count))?,
        };
        let member = values.nearest_member(from.pool, from.column, &wish)?;
        if search.accepts(member) {
            return Some(member.clone());
        }
    }
    None
}
