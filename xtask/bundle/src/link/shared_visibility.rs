//! `pub(crate)` in a macro means the crate that calls it. With two such crates no spelling does that.

use std::collections::HashSet;

use super::unlinked::Unlinked;
use crate::caveat::Caveats;
use crate::graph::BINARY;
use crate::source::walk::walk;

/// Refuses a library's calls of such a macro, since what they make would show in the whole bundle.
/// The binary's own do no harm: no library can name them.
pub fn refuse(program: &Unlinked, caveats: &mut Caveats) {
    let mut macros = HashSet::new();
    for (&krate, source) in program.sources {
        walk(&source.tokens, &mut |cursor, place| {
            let limit = cursor.token().group().filter(|_| cursor.follows("pub"));
            if matches!(limit, Some([only]) if only.is("crate"))
                && program.callers.crates(krate, place).len() > 1
            {
                macros.extend(place.definitions.iter().filter_map(|it| it.name.word()));
            }
        });
    }
    for (&krate, source) in program.sources.iter().filter(|_| !macros.is_empty()) {
        walk(&source.tokens, &mut |cursor, place| {
            if let Some(call) = cursor.invocation().filter(|call| macros.contains(call.name))
                && program.callers.crates(krate, place) != [BINARY]
                && !place.definitions.iter().any(|it| it.name.is(call.name))
            {
                let reason = format!(
                    "{}! has pub(crate) and is called by two crates, so a bundle cannot keep its \
                     items apart; make them pub, or private",
                    call.name
                );
                caveats.refuse(source.text.origin(cursor.token().range.start), reason);
            }
        });
    }
}
