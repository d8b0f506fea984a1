//! The rules that follow calls: what may be called where, and what a function on the device may use.
//!
//! A function runs on the device if it has a `routine` directive, or if device code calls it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::levels::{self, Place};
use crate::codes::rules as codes;
use crate::directive::{ClauseName, Device, DirectiveKind};
use crate::sema::{
    Construct, ConstructId, Event, Function, FunctionBody, HostInfo, Level, Node, Program, Step,
    Storage, Use, Variable,
};
use crate::source::{Diagnostics, Span};

pub(super) fn check(host: &dyn HostInfo, program: &Program, diagnostics: &mut Diagnostics) {
    let declares =
        program.constructs.iter().filter(|construct| construct.kind() == DirectiveKind::Declare);
    let declared =
        declares.flat_map(|declare| &declare.items).filter_map(|item| item.variable()).collect();
    let bodies = program.functions.iter().map(|body| (body.function, body)).collect();
    let mut calls = Calls {
        host,
        program,
        diagnostics,
        bodies,
        declared,
        reached: FxHashSet::default(),
        pending: Vec::new(),
        cleared: FxHashSet::default(),
    };
    program.functions.iter().for_each(|body| calls.direct_calls(body));
    while let Some((function, cause)) = calls.pending.pop() {
        calls.device_function(function, cause);
    }
    calls.host_calls();
    program.constructs.iter().for_each(|construct| calls.orphaned_loop(construct));
}

struct Calls<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    diagnostics: &'a mut Diagnostics,
    bodies: FxHashMap<Function, &'a FunctionBody>,
    /// The globals that are in a `declare`, or have been reported for not being in one.
    declared: FxHashSet<Variable>,
    /// The functions that run on the device.
    reached: FxHashSet<Function>,
    /// Those of them that are still to be checked, each with the directive or call that put it there.
    pending: Vec<(Function, Span)>,
    /// The routines that the current function may call, each with the construct that the call is in.
    cleared: FxHashSet<(Function, Option<ConstructId>)>,
}

impl<'a> Calls<'a> {
    fn routine(&self, function: Function) -> Option<&'a Construct> {
        self.program.routines.get(&function).map(|&id| &self.program[id])
    }

    fn is_in_region(&self, within: Option<ConstructId>) -> bool {
        within.is_some_and(|within| self.program[within].compute.is_some())
    }

    fn reach(&mut self, function: Function, cause: Span) {
        if self.reached.insert(function) {
            let cause =
                self.routine(function).map_or(cause, |routine| routine.directive().name_span);
            self.pending.push((function, cause));
        }
    }

    /// Finds the device functions that directives lead to, and checks the level of each call.
    fn direct_calls(&mut self, body: &FunctionBody) {
        if self.routine(body.function).is_some() {
            self.reach(body.function, Span::NONE);
        }
        if !self.program.steps(body.steps.clone()).iter().any(|step| matches!(step, Step::Call(..)))
        {
            return;
        }
        self.cleared = FxHashSet::default();
        for (_, step, within) in self.program.walk(body) {
            let Step::Call(Some(callee), span) = step else { continue };
            if self.is_in_region(within) {
                self.reach(callee, span);
            }
            let Some(routine) =
                self.routine(callee).filter(|_| !self.cleared.contains(&(callee, within)))
            else {
                continue;
            };
            let place = Place { within, function: Some(body.function) };
            match levels::clash(self.host, self.program, routine, place) {
                Some(clash) => {
                    let level = format!("the level of `{}`", self.host.function(callee).name);
                    self.diagnostics
                        .push(clash.explain(span, "routine").related(clash.inner.1, level));
                }
                None => drop(self.cleared.insert((callee, within))),
            }
        }
    }

    /// Visits what a function does outside its compute regions.
    fn each_step(&mut self, function: Function, visit: &mut dyn FnMut(&mut Self, Step)) {
        let (host, program) = (self.host, self.program);
        if let Some(&body) = self.bodies.get(&function) {
            for (_, step, within) in program.walk(body) {
                if !self.is_in_region(within) {
                    visit(self, step);
                }
            }
        } else if let Some(body) = host.function(function).body {
            host.walk(Node::Statement(body), &mut |event| match event {
                Event::Use(used) => visit(self, Step::Use(used)),
                Event::Declare(variable) => visit(self, Step::Declare(variable)),
                Event::Call(callee, span) => visit(self, Step::Call(callee, span)),
                _ => {}
            });
        }
    }

    fn device_function(&mut self, function: Function, cause: Span) {
        let mut general = self
            .routine(function)
            .into_iter()
            .flat_map(|routine| routine.directive().clauses_for(Device::General));
        // The device runs what the function is bound to, and not this body.
        let is_bound = general.any(|clause| clause.name() == ClauseName::Bind);
        let is_implied = self.routine(function).is_none();
        self.each_step(function, &mut |calls, step| match step {
            Step::Declare(variable) => calls.local(variable, cause),
            Step::Call(Some(callee), span) if !is_bound => {
                calls.reach(callee, span);
                if is_implied {
                    calls.call_in_implied_routine(callee, span, cause);
                }
            }
            Step::Use(used) if !is_bound => calls.global(used, cause),
            _ => {}
        });
    }

    /// A function with no `routine` directive is a `seq` routine, so it has no level to give away.
    fn call_in_implied_routine(&mut self, callee: Function, span: Span, cause: Span) {
        let Some(routine) = self.routine(callee) else { return };
        let mut levels = levels::levels(self.host, self.program, routine, Device::General);
        let Some((level, clause)) = levels.find(|&(level, _)| level > Level::Seq) else { return };
        let message = format!("a `{level}` routine cannot run inside an implied `seq` routine");
        let fault = codes::LEVEL_NESTING
            .at(span, message)
            .related(clause, format!("the level of `{}`", self.host.function(callee).name))
            .related(cause, ON_DEVICE);
        self.diagnostics.push(fault.note("give the caller a `routine` directive with a level"));
    }

    fn local(&mut self, variable: Variable, cause: Span) {
        let info = self.host.variable(variable);
        if info.storage == Storage::StaticLocal {
            let message = format!(
                "`{}` is a static variable of a routine",
                self.host.variable_name(variable)
            );
            self.diagnostics
                .push(codes::STATIC_IN_ROUTINE.at(info.span, message).related(cause, ON_DEVICE));
        }
    }

    fn global(&mut self, used: Use, cause: Span) {
        if !matches!(self.host.variable(used.variable).storage, Storage::Global | Storage::External)
        {
            return;
        }
        let root = self.host.root(used.variable);
        let info = self.host.variable(root);
        // A constant that is defined here can be compiled into the device's code.
        let is_compiled_in = info.is_constant && info.storage == Storage::Global;
        if !is_compiled_in && self.declared.insert(self.host.descriptor(root).unwrap_or(root)) {
            let name = self.host.variable_name(root);
            let fault = codes::UNDECLARED_GLOBAL.at(
                used.span,
                format!("a routine uses the global `{name}`, which has no device copy"),
            );
            self.diagnostics.push(
                fault
                    .related(cause, ON_DEVICE)
                    .note(format!("put `declare create({name})` after its declaration")),
            );
        }
    }

    fn nohost(&self, function: Function) -> Option<Span> {
        Some(self.routine(function)?.directive().clause(ClauseName::NoHost)?.span)
    }

    fn host_calls(&mut self) {
        if !self.program.routines.keys().any(|&function| self.nohost(function).is_some()) {
            return;
        }
        for function in self.host.definitions() {
            // A routine that is only implied takes `nohost` from what it calls.
            let is_implied = self.routine(function).is_none() && self.reached.contains(&function);
            if is_implied || self.nohost(function).is_some() {
                continue;
            }
            self.each_step(function, &mut |calls, step| {
                if let Step::Call(Some(callee), span) = step
                    && let Some(clause) = calls.nohost(callee)
                {
                    let message = format!(
                        "`{}` is called from code that runs on the host",
                        calls.host.function(callee).name
                    );
                    calls.diagnostics.push(
                        codes::NOHOST_CALL
                            .at(span, message)
                            .related(clause, "it has no host version"),
                    );
                }
            });
        }
    }

    fn orphaned_loop(&mut self, construct: &Construct) {
        let is_orphaned = construct.kind() == DirectiveKind::Loop && construct.compute.is_none();
        let Some(function) =
            construct.site.function.filter(|_| is_orphaned && construct.is_intact())
        else {
            return;
        };
        let is_inner =
            construct.enclosing.is_some_and(|outer| self.program[outer].kind().is_loop());
        let names_level =
            levels::levels(self.host, self.program, construct, Device::General).next().is_some();
        let is_seq = construct.directive().clause(ClauseName::Seq).is_some();
        if is_inner
            || is_seq
            || self.routine(function).is_some()
            || self.reached.contains(&function) && !names_level
        {
            return;
        }
        let fault = codes::IDLE_LOOP.at(
            construct.directive().name_span,
            "this `loop` is in no compute construct and no routine",
        );
        self.diagnostics.push(
            fault
                .label("it runs on one thread")
                .note("write `parallel loop`, or give the function a `routine` directive"),
        );
    }
}

const ON_DEVICE: &str = "this puts the function on the device";
