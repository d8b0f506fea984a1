//! The calls that stand for code that is not lowered.

use smallvec::SmallVec;

use super::*;
use crate::ir::AttributeKind;
use crate::sema::{Event, HostInfo};

impl Lowering<'_> {
    /// Calls `fragment` with the address of each variable that it uses.
    pub(super) fn call(&mut self, fragment: &Fragment, result: Option<ir::Type>) -> Value {
        let variables = self.arguments(fragment);
        let addresses: SmallVec<[_; 8]> =
            variables.iter().map(|&variable| self.variable_address(variable)).collect();
        let call = self.host_call(self.info.names.bytes(fragment.text), &addresses, result);
        self.name_variables(call, &variables);
        result.map(|_| self.code.result(call)).unwrap_or_default()
    }

    /// Records which variables a call or a function takes.
    pub(super) fn name_variables<'v>(
        &mut self,
        op: Operation,
        variables: impl IntoIterator<Item = &'v VariableId>,
    ) {
        let name =
            |&variable| self.code.string_attribute(self.info.variable_name(variable).as_bytes());
        let names: Box<[_]> = variables.into_iter().map(name).collect();
        if !names.is_empty() {
            let names = self.code.intern_attribute(AttributeKind::Array(names));
            let named = self.code.set_attribute(op, "variables", names);
            self.code.record(named);
        }
    }

    /// A member is reached through its record, unless a region has given it storage of its own.
    fn arguments(
        &self,
        fragment: &Fragment,
    ) -> indexmap::IndexSet<VariableId, rustc_hash::FxBuildHasher> {
        let outline = self.outline;
        let mut variables = indexmap::IndexSet::default();
        for event in outline.events(fragment) {
            let Event::Use(used) = event else { continue };
            let is_passed = |&part: &VariableId| {
                outline[part].parent.is_none() || self.acc.binding(part).is_some()
            };
            let Some(variable) =
                std::iter::successors(Some(used.variable), |&part| outline[part].parent)
                    .find(is_passed)
            else {
                continue;
            };
            variables.extend([variable].into_iter().chain(outline[variable].descriptor));
        }
        variables
    }

    /// Calls the declared function for this signature, and records `source` on the call.
    pub(super) fn host_call(
        &mut self,
        source: &[u8],
        arguments: &[Value],
        result: Option<ir::Type>,
    ) -> Operation {
        let parameters: SmallVec<[_; 8]> =
            arguments.iter().map(|&argument| self.code.type_of(argument)).collect();
        let function_type = self.code.function_type(&parameters, result.as_slice());
        let callee = self.symbols.callees.get(&function_type).copied().unwrap_or_else(|| {
            let stem = if result.is_some() { "expression" } else { "statement" };
            let name = self.fresh_symbol(&format!("host${stem}.{}", self.symbols.callees.len()));
            let visibility = Some(ir::Visibility::Private);
            self.define(&|code| {
                func::Func { name, function_type, visibility, ..Default::default() }.build(code)
            });
            *self.symbols.callees.entry(function_type).or_insert(name)
        });
        let call = self.code.call(callee, arguments, result.as_slice());
        let source = self.code.string_attribute(source);
        let recorded = self.code.set_attribute(call, "source", source);
        self.code.record(recorded);
        call
    }
}
