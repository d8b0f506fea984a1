//! The compute constructs, `data` and `host_data`.

use smallvec::SmallVec;

use super::clauses::{Operands, Share};
use super::data::{Entered, Lifetime, results};
use super::place::{Amount, Place, Ranges};
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::acc::{self, ComputeKind, Keyed};
use crate::directive::{DataAction, DirectiveKind};
use crate::ir::{Operation, Type, Value};
use crate::sema::{Construct, ConstructId};

/// For each reduction of a combined construct, its item and its bounds. A value among those is the
/// address of a `firstprivate` that holds it, and so can be read inside the region.
pub type Captured = Vec<(usize, Ranges)>;

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn compute(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let mut operands = self.operands(construct, Share::Rest);
        let (captured, captures) = self.reductions(construct, &mut operands.places);
        let mapped = self.enter_all(construct, &operands.places, &operands.r#async);
        let privates = self.privatize(construct, &operands.places, Share::Rest, &mapped);
        let mut op = compute_op(construct.kind(), operands, &mapped, &privates);
        op.firstprivate.extend(captures);
        let (kind, op) = (op.kind, op.build(self.code()));

        self.open(op, 0, &[], RegionKind::Closed);
        self.bind_all(id, mapped.iter().chain(&privates));
        match construct.kind().is_combined() {
            true => self.loop_construct(id, &captured),
            false => self.body(construct),
        }
        self.close(construct, kind != ComputeKind::Kernels);
        self.forget(id);
        self.exit_all(&mapped);
    }

    pub(super) fn data_region(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let Operands { if_cond, r#async, wait, default, if_present, places, .. } =
            self.operands(construct, Share::Rest);
        let mapped = self.enter_all(construct, &places, &r#async);
        let data_operands = results(&mapped, |_| true);
        if mapped.is_empty() && default.is_none() {
            return self.body(construct);
        }
        let is_data = construct.kind() == DirectiveKind::Data;
        let op = match is_data {
            true => acc::Data { if_cond, r#async, wait, data_operands, default }.build(self.code()),
            false => acc::HostData { if_cond, data_operands, if_present }.build(self.code()),
        };
        self.open(op, 0, &[], RegionKind::Plain);
        self.state().places.insert(id, places);
        if !is_data {
            self.bind_all(id, &mapped);
        }
        self.body(construct);
        self.close(construct, false);
        self.forget(id);
        self.exit_all(&mapped);
    }

    fn body(&mut self, construct: &Construct) {
        if let Some(body) = construct.site.body {
            self.host.body(body);
        }
    }

    /// Opens one of an op's regions, and gives the arguments of its block.
    pub(super) fn open(
        &mut self,
        op: Operation,
        region: usize,
        types: &[Type],
        kind: RegionKind,
    ) -> SmallVec<[Value; 3]> {
        let code = self.code();
        let region = code.region(op, region);
        let block = code.open(region, types, kind);
        (0..types.len()).map(|index| code.argument(block, index)).collect()
    }

    /// Ends a construct's region with `acc.yield`, or else with `acc.terminator`.
    pub(super) fn close(&mut self, construct: &Construct, yields: bool) {
        let code = self.code();
        code.locate(construct.directive().span);
        code.close(|code| {
            if yields { acc::Yield::default().build(code) } else { acc::Terminator {}.build(code) }
        });
    }

    pub(super) fn bind_all<'e>(
        &mut self,
        id: ConstructId,
        entered: impl IntoIterator<Item = &'e Entered<'a>>,
    ) where
        'a: 'e,
    {
        for entry in entered.into_iter().filter(|entry| entry.item.action != DataAction::Attach) {
            self.bind(id, entry.item, entry.result);
        }
    }

    /// Emits the entry ops of `private`, `firstprivate` and `reduction`.
    pub(super) fn privatize(
        &mut self,
        construct: &'a Construct,
        places: &[Place],
        share: Share,
        mapped: &[Entered<'a>],
    ) -> Vec<Entered<'a>> {
        let mut privates = Vec::new();
        for (item, place) in construct.items.iter().zip(places) {
            if !item.action.privatizes() || construct.is_on_loop(item) != (share == Share::Loop) {
                continue;
            }
            // A reduction's result goes to the device's copy.
            let is_same = |other: &&Entered<'_>| {
                (other.item.designator, other.item.through_pointer)
                    == (item.designator, item.through_pointer)
            };
            let copy = matches!(item.action, DataAction::Reduction(_))
                .then(|| mapped.iter().find(is_same))
                .flatten();
            let moved = copy.map(|copy| Place { address: copy.result, ..place.clone() });
            let place = moved.as_ref().unwrap_or(place);
            privates.push(self.enter(construct, item, place, &Keyed::new(), Lifetime::Structured));
        }
        self.code().locate(construct.directive().span);
        privates
    }

    /// Evaluates a compute construct's reductions for the `copy` that each implies. Those of a
    /// combined construct are needed again inside, so this also gives the means to read them there.
    fn reductions(
        &mut self,
        construct: &'a Construct,
        places: &mut [Place],
    ) -> (Captured, Vec<Value>) {
        let (mut captured, mut captures) = (Captured::new(), Vec::new());
        for (index, item) in construct.items.iter().enumerate() {
            if let Some(reduction) = item.shares_bounds() {
                let (address, pointer) = self.base(item);
                let own = match construct.kind().is_combined() {
                    true => self.bounded(item, places[reduction].ranges.clone()),
                    false => places[reduction].clone(),
                };
                places[index] = Place { address, pointer, ..own };
            } else if matches!(item.action, DataAction::Reduction(_))
                && construct.kind().is_combined()
            {
                places[index].ranges = self.ranges(item.dimensions(), item.element);
                let name = item.name(self.info, &construct.site);
                let ranges = places[index]
                    .ranges
                    .iter()
                    .map(|range| range.map(|value| self.capture(value, &name, &mut captures)));
                captured.push((index, ranges.collect()));
            }
        }
        (captured, captures)
    }

    fn capture(&mut self, bound: Value, section: &str, captures: &mut Vec<Value>) -> Amount {
        let recipe = Some(self.index_recipe());
        let code = self.code();
        let (var, name) = (code.spill(bound), Some(code.text(format!("(bound of {section})"))));
        let kind = acc::DataEntryKind::Firstprivate;
        let copy = acc::DataEntry {
            kind,
            var,
            var_type: Type::I64,
            implicit: true,
            name,
            recipe,
            ..Default::default()
        }
        .value(code);
        captures.push(copy);
        Amount::Value(copy)
    }
}

fn compute_op(
    kind: DirectiveKind,
    operands: Operands,
    mapped: &[Entered<'_>],
    privates: &[Entered<'_>],
) -> acc::Compute {
    acc::Compute {
        kind: match kind.compute() {
            Some(DirectiveKind::Serial) => ComputeKind::Serial,
            Some(DirectiveKind::Kernels) => ComputeKind::Kernels,
            _ => ComputeKind::Parallel,
        },
        r#async: operands.r#async,
        wait: operands.wait,
        num_gangs: operands.num_gangs,
        num_workers: operands.num_workers,
        vector_length: operands.vector_length,
        if_cond: operands.if_cond,
        self_cond: operands.self_cond,
        self_only: operands.self_only,
        reduction: results(privates, |action| matches!(action, DataAction::Reduction(_))),
        private: results(privates, |action| action == DataAction::Private),
        firstprivate: results(privates, |action| action == DataAction::FirstPrivate),
        data_operands: results(mapped, |_| true),
        default: operands.default,
        combined: kind.is_combined(),
    }
}
