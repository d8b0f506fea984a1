//! Which clauses a directive may carry, alone and together. These rules need no host.

use super::levels::on_device;
use crate::codes::rules as codes;
use crate::directive::{
    Clause, ClauseKind, ClauseName, DataClause, Device, DeviceName, DeviceSet, Directive,
    DirectiveKind, GangArgument,
};
use crate::source::{Class, Diagnostic, Diagnostics, Span, nearest};

/// The named device types, `*` and the general key.
const DEVICE_KEYS: usize = Device::NAMED.len() + 2;

/// Reports each clause that cannot stand where it does, and takes it out of the directive.
pub fn check(directive: &mut Directive, diagnostics: &mut Diagnostics) {
    let kind = directive.kind;
    // Only clauses that cannot repeat can clash, and a directive has few of those.
    let mut single: smallvec::SmallVec<[Clause; 4]> = smallvec::SmallVec::new();
    let mut is_keyed = false;
    let mut named = [None; DEVICE_KEYS];
    if let Some(Err(fault)) = directive.subject.as_ref().map(|subject| arguments(kind, subject)) {
        diagnostics.push(*fault);
    }
    directive.clauses.retain(|clause| {
        let verdict = allowed(kind, clause, is_keyed).and_then(|()| arguments(kind, clause));
        if let Err(fault) = verdict
            .and_then(|()| single.iter().try_for_each(|earlier| compatible(kind, earlier, clause)))
        {
            directive.is_partial |= fault.code.class == Class::Error;
            diagnostics.push(*fault);
            return false;
        }
        if let ClauseKind::DeviceType(names) = &clause.kind {
            is_keyed = !kind.selects_devices();
            crowded_star(names).into_iter().for_each(|fault| diagnostics.push(fault));
            let warning = |name| unknown_device(name).or_else(|| repeated_device(name, &mut named));
            names.iter().filter_map(warning).for_each(|warning| diagnostics.push(warning));
        }
        if !kind.may_repeat(clause.name()) && !clause.devices.is_empty() {
            single.push(clause.clone());
        }
        true
    });
    let faults = [required(directive).and_then(|()| routine_levels(directive)), waits(directive)];
    faults.into_iter().filter_map(Result::err).for_each(|fault| diagnostics.push(*fault));
}

type Verdict = Result<(), Box<Diagnostic>>;

fn allowed(kind: DirectiveKind, clause: &Clause, is_keyed: bool) -> Verdict {
    let (name, rules) = (clause.name(), kind.rules());
    let is_size =
        matches!(name, ClauseName::NumGangs | ClauseName::NumWorkers | ClauseName::VectorLength);
    if is_size && kind.compute() == Some(DirectiveKind::Serial) {
        let fault =
            codes::SIZED_SERIAL.at(clause.span, format!("`{name}` has no effect on `{kind}`"));
        return Err(fault
            .label("the region runs on one thread")
            .fix("remove the clause", clause.span, "")
            .into());
    }
    if !rules.allowed().contains(name) {
        let fault = codes::CLAUSE_NOT_ALLOWED
            .at(clause.name_span, format!("`{name}` is not allowed on `{kind}`"));
        let homes = DirectiveKind::ALL
            .iter()
            .filter(|home| !home.is_combined() && home.rules().allowed().contains(name));
        return Err(fault.note(format!("it belongs on {}", either(homes))).into());
    }
    if is_keyed && !rules.keyed.contains(name) {
        let fault = codes::NOT_DEVICE_SPECIFIC
            .at(clause.name_span, format!("`{name}` cannot follow `device_type`"));
        return Err(fault
            .label("this holds on every device")
            .note("move it before the first `device_type`")
            .into());
    }
    Ok(())
}

fn arguments(kind: DirectiveKind, clause: &Clause) -> Verdict {
    let is_routine = kind == DirectiveKind::Routine;
    let most_dimensions = if kind.compute() == Some(DirectiveKind::Parallel) { 3 } else { 1 };
    let message = match &clause.kind {
        ClauseKind::Data(data) => return modifiers(kind, clause, data),
        ClauseKind::NumGangs(counts) if counts.len() > most_dimensions => {
            format!(
                "`num_gangs` on `{kind}` takes {}",
                if most_dimensions == 1 { "one count" } else { "at most three counts" }
            )
        }
        ClauseKind::DeviceType(names) if kind == DirectiveKind::Set && names.len() > 1 => {
            "`set` selects one device type".to_owned()
        }
        ClauseKind::Worker(Some(_)) | ClauseKind::Vector(Some(_)) if is_routine => {
            format!("`{}` on `routine` takes no argument", clause.name())
        }
        ClauseKind::Gang(list)
            if is_routine
                && list.iter().any(|argument| !matches!(argument, GangArgument::Dim(_))) =>
        {
            "`gang` on `routine` takes only `dim`".to_owned()
        }
        ClauseKind::Gang(list) if repeats_tag(list) => {
            "`gang` takes each of `num`, `dim` and `static` once".to_owned()
        }
        _ => return Ok(()),
    };
    Err(codes::ARGUMENT_NOT_ALLOWED.at(clause.span, message).into())
}

fn repeats_tag(list: &[GangArgument]) -> bool {
    let tag = std::mem::discriminant;
    list.iter()
        .enumerate()
        .any(|(index, argument)| list[..index].iter().any(|earlier| tag(earlier) == tag(argument)))
}

fn modifiers(kind: DirectiveKind, clause: &Clause, data: &DataClause) -> Verdict {
    let Some(modifier) =
        data.modifiers.iter().find(|&modifier| !kind.modifiers(data.action).contains(modifier))
    else {
        return Ok(());
    };
    let name = clause.name();
    let fault = codes::MODIFIER_NOT_ALLOWED.at(
        clause.span,
        format!("`{}` is not allowed in `{name}` on `{kind}`", modifier.spelling()),
    );
    let allowed = either(kind.modifiers(data.action).iter().map(|modifier| modifier.spelling()));
    let note = match allowed.as_str() {
        "" => format!("`{name}` takes no modifier"),
        _ => format!("here `{name}` takes {allowed}"),
    };
    Err(fault.note(note).into())
}

fn compatible(kind: DirectiveKind, earlier: &Clause, clause: &Clause) -> Verdict {
    let (first, second) = (earlier.name(), clause.name());
    let Some(device) = earlier.devices.iter().find(|&device| clause.devices.contains(device))
    else {
        return Ok(());
    };
    let place = on_device(device);
    let fault = if first == second {
        codes::DUPLICATE_CLAUSE
            .at(clause.span, format!("`{second}` appears twice{place}"))
            .related(earlier.span, "the first one")
    } else if kind.excluded_by(first).contains(second) {
        let message = format!("`{second}` cannot be combined with `{first}`{place}");
        codes::CONFLICTING_CLAUSES
            .at(clause.span, message)
            .related(earlier.span, "it conflicts with this")
    } else {
        return Ok(());
    };
    Err(fault.into())
}

fn unknown_device(name: &DeviceName) -> Option<Diagnostic> {
    let DeviceName::Unknown(text, span) = name else { return None };
    let known = Device::NAMED.map(Device::spelling);
    let warning = codes::UNKNOWN_DEVICE_TYPE
        .at(*span, format!("unknown device type `{text}`"))
        .label("this is ignored");
    Some(match nearest(text, known) {
        Some(meant) => warning.fix(format!("did you mean `{meant}`?"), *span, meant),
        None => warning.note(format!("a device type is {}", either(known))),
    })
}

fn crowded_star(names: &[DeviceName]) -> Option<Diagnostic> {
    let star = names.iter().find(|name| names.len() > 1 && name.device() == Some(Device::Star))?;
    let fault = codes::STAR_IN_LIST.at(star.span(), "`*` must stand alone in `device_type`");
    Some(fault.label("this covers every type that the directive does not name"))
}

fn repeated_device(
    name: &DeviceName,
    named: &mut [Option<Span>; DEVICE_KEYS],
) -> Option<Diagnostic> {
    let device = name.device()?;
    let first = named[device as usize].replace(name.span())?;
    let message = format!("device type `{}` is named twice", device.spelling());
    Some(
        codes::REPEATED_DEVICE_TYPE
            .at(name.span(), message)
            .related(first, "it is also named here"),
    )
}

fn routine_levels(directive: &Directive) -> Verdict {
    if directive.kind != DirectiveKind::Routine || directive.is_partial {
        return Ok(());
    }
    let is_level =
        |clause: &Clause| directive.kind.excluded_by(ClauseName::Seq).contains(clause.name());
    let lacks_level = |device| !directive.clauses_for(device).any(is_level);
    let mut groups =
        directive.clauses.iter().filter(|clause| clause.name() == ClauseName::DeviceType);
    let Some(group) = groups.find(|group| group.devices.iter().any(lacks_level)) else {
        return Ok(());
    };
    let fault =
        codes::EMPTY_DIRECTIVE.at(group.span, "`routine` needs a level for this device type");
    Err(fault.label("`seq` is assumed").fix("add `seq`", group.span.after(), " seq").into())
}

fn required(directive: &Directive) -> Verdict {
    let (kind, required) = (directive.kind, directive.kind.rules().required);
    let is_met = directive.clauses.iter().any(|clause| required.contains(clause.name()));
    if is_met || directive.is_partial || required == Default::default() {
        return Ok(());
    }
    let fault = match kind {
        DirectiveKind::Routine => {
            let fault =
                codes::EMPTY_DIRECTIVE.at(directive.span, "`routine` needs a level of parallelism");
            fault.label("`seq` is assumed").fix("add `seq`", directive.span.after(), " seq")
        }
        DirectiveKind::Data | DirectiveKind::HostData => codes::EMPTY_DIRECTIVE
            .at(directive.span, format!("`{kind}` names no data"))
            .label("it has no effect"),
        _ => codes::MISSING_CLAUSE
            .at(directive.span, format!("`{kind}` needs {}", either(required.iter()))),
    };
    Err(fault.into())
}

/// The dialect keeps one list of queues, and so one `devnum`, for each device type.
fn waits(directive: &Directive) -> Verdict {
    let (mut plain, mut numbered) = (DeviceSet::default(), DeviceSet::default());
    for clause in &directive.clauses {
        let ClauseKind::Wait(wait) = &clause.kind else { continue };
        if clause.devices.overlaps(numbered)
            || wait.devnum.is_some() && clause.devices.overlaps(plain)
        {
            let fault = codes::UNSUPPORTED
                .at(clause.span, "a `wait` clause with `devnum` cannot stand beside another");
            return Err(fault.note("put a `wait` directive before this one").into());
        }
        let seen = if wait.devnum.is_some() { &mut numbered } else { &mut plain };
        *seen = seen.iter().chain(clause.devices.iter()).collect();
    }
    Ok(())
}

/// "`a`, `b` or `c`".
fn either<T: std::fmt::Display>(choices: impl IntoIterator<Item = T>) -> String {
    let choices: Vec<_> = choices.into_iter().map(|choice| format!("`{choice}`")).collect();
    match choices.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}
