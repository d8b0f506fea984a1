//! A directive on its own. The list after `wait` or `cache` counts as its first clause.

use std::ffi::c_void;

use accir::directive::{Clause, Directive};

use crate::call::{Output, at, call, enter, guard};
use crate::diagnostics::report;
use crate::handles::*;
use crate::print::{AccirStringCallback, print};
use crate::support::{AccirLogicalResult, AccirStringRef};
use crate::{Error, Id, Result, State};

fn find(state: &State, id: Id) -> Result<&Directive> {
    state.directives.get(&id).ok_or(Error::Destroyed)
}

fn clause<T, R: Output<T>>(
    directive: AccirDirective,
    position: isize,
    read: impl FnOnce(&Directive, &Clause) -> Result<T>,
) -> R {
    call(directive, |call, id| {
        let directive = find(call, id)?;
        read(directive, at(directive.all_clauses(), position)?)
    })
}

/// Parses a directive, with or without its sentinel, in the spelling of `c` or `fortran`. The
/// caller owns it. Errors go to the diagnostic handlers, and then the directive is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirDirectiveCreateParse(
    context: AccirContext,
    text: AccirStringRef,
    language: AccirStringRef,
) -> AccirDirective {
    guard(context.session(), || {
        let language = unsafe { language.text() }?.parse().map_err(Error::invalid)?;
        let parsed = accir::parse_directive(unsafe { text.text() }?, language);
        let directive = report(context.session(), parsed.map(|it| (it, Default::default())))?;
        enter(context, |call, ()| {
            let id = Id::fresh();
            call.directives.insert(id, directive);
            Ok(id)
        })
    })
}

/// Frees a directive.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveDestroy(directive: AccirDirective) -> AccirLogicalResult {
    call(directive, |call, id| call.directives.remove(&id).map(drop).ok_or(Error::Destroyed))
}

/// Checks the rules that need no host code: which clauses may stand on a directive, and together.
/// Diagnostics go to the handlers, and an error is a failure.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveCheck(directive: AccirDirective) -> AccirLogicalResult {
    guard(directive.session(), || {
        let verdict = enter(directive, |call, id| Ok(accir::check_directive(find(call, id)?)))?;
        report(directive.session(), verdict.map(|warnings| ((), warnings)))
    })
}

/// A directive's name, such as `parallel loop`.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveGetName(directive: AccirDirective) -> AccirStringRef {
    call(directive, |call, id| Ok(AccirStringRef::from(find(call, id)?.kind.spelling())))
}

/// How many clauses a directive has. The list after `wait` or `cache` is a clause of that name.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveGetNumClauses(directive: AccirDirective) -> isize {
    call(directive, |call, id| Ok(find(call, id)?.all_clauses().count()))
}

/// A clause's name in today's spelling, such as `copy` for `pcopy`.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveGetClauseName(
    directive: AccirDirective,
    position: isize,
) -> AccirStringRef {
    clause(directive, position, |_, clause| Ok(AccirStringRef::from(clause.name().spelling())))
}

/// How many expressions and variables a clause has.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveGetClauseNumArguments(
    directive: AccirDirective,
    position: isize,
) -> isize {
    clause(directive, position, |_, clause| Ok(clause.arguments().len()))
}

/// The text of one of a clause's expressions or variables.
#[unsafe(no_mangle)]
pub extern "C" fn accirDirectiveGetClauseArgument(
    directive: AccirDirective,
    position: isize,
    argument: isize,
) -> AccirStringRef {
    clause(directive, position, |directive, clause| {
        Ok(AccirStringRef::from(directive.argument_text(at(clause.arguments(), argument)?)))
    })
}

/// Prints a directive in today's spelling, without a sentinel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirDirectivePrint(
    directive: AccirDirective,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(directive, callback, user_data, |call, id| Ok(find(call, id)?.to_string())) }
}
