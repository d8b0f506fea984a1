//! What may be reduced, with which operator, and across which loops.

use super::Checker;
use super::levels::{devices_of, on_device};
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, ClauseName, DataAction, Device, ReductionOperator};
use crate::sema::{Construct, DataItem, Extent, Level, Scalar, Type, TypeKind};
use crate::source::Diagnostic;

impl Checker<'_> {
    pub(super) fn reduction(&mut self, item: &DataItem, operator: ReductionOperator) {
        let Some(obstacle) = self.irreducible(item.element, operator) else {
            let fault =
                self.reduction_variable(item).or_else(|| self.outer_reduction(item, operator));
            return fault.into_iter().for_each(|fault| self.report(fault));
        };
        let spelling = operator.spelling(self.construct.directive().language);
        let mut fault = codes::REDUCTION_TYPE
            .at(item.span, format!("`{}` cannot be reduced with `{spelling}`", self.name(item)));
        if matches!(self.host.type_kind(item.element), TypeKind::Pointer(_)) {
            fault =
                fault.note("to reduce what a pointer points to, name a section such as `p[0:n]`");
        }
        self.report(fault.label(obstacle));
    }

    /// What in `ty` the operator is not defined on.
    fn irreducible(&self, ty: Type, operator: ReductionOperator) -> Option<String> {
        use ReductionOperator::{And, BitAnd, BitOr, BitXor, Eqv, Max, Min, Neqv, Or};
        let is_logical = matches!(operator, And | Or | Eqv | Neqv);
        let is_defined = match self.host.type_kind(ty) {
            // Fortran's truth values are not numbers.
            TypeKind::Scalar(scalar)
                if self.is_fortran() && matches!(scalar, Scalar::Boolean { .. }) != is_logical =>
            {
                false
            }
            TypeKind::Scalar(Scalar::Float(_)) => !matches!(operator, BitAnd | BitOr | BitXor),
            TypeKind::Scalar(Scalar::Complex(_)) => {
                !matches!(operator, BitAnd | BitOr | BitXor | Max | Min)
            }
            TypeKind::Scalar(_) | TypeKind::Opaque => true,
            TypeKind::Array { element, extent } if extent != Extent::Unknown => {
                return crate::stack::grow(|| self.irreducible(element, operator));
            }
            TypeKind::Record => {
                return self.host.fields(ty).into_iter().find_map(|field| match field.offset {
                    Some(_) => crate::stack::grow(|| self.irreducible(field.ty, operator)),
                    None => Some(format!("its member `{}` is a bit-field", field.name)),
                });
            }
            _ => false,
        };
        (!is_defined)
            .then(|| format!("the operator is not defined on `{}`", self.host.type_name(ty)))
    }

    fn reduction_variable(&self, item: &DataItem) -> Option<Diagnostic> {
        let (host, variable) = (self.host, item.variable()?);
        let info = host.variable(variable);
        let mut loops = self.construct.nest.iter().flat_map(|nest| &nest.loops);
        let is_orphaned = self.construct.compute.is_none() && self.construct.is_intact();
        let reason = if info.is_constant && !item.through_pointer {
            "it is constant".to_owned()
        } else if info.parent.is_some() {
            "it is a member of a struct".to_owned()
        } else if loops.any(|form| form.start.is_some_and(|start| start.0 == variable)) {
            "it is the variable of the loop".to_owned()
        } else if is_orphaned && info.storage.is_static() && self.outer_private(item).is_none() {
            "outside a compute construct it must be private, and this one is shared".to_owned()
        } else {
            format!("its member `{}` is not a scalar", self.aggregate_member(item.element)?)
        };
        let message = format!("`{}` may not be a reduction variable", self.name(item));
        Some(codes::REDUCTION_VARIABLE.at(item.span, message).label(reason))
    }

    fn aggregate_member(&self, ty: Type) -> Option<String> {
        let innermost =
            std::iter::successors(Some(ty), |&ty| self.host.type_kind(ty).element()).last()?;
        let is_aggregate =
            |ty| matches!(self.host.type_kind(ty), TypeKind::Array { .. } | TypeKind::Record);
        let fields = (self.host.type_kind(innermost) == TypeKind::Record)
            .then(|| self.host.fields(innermost))?;
        fields.into_iter().find(|field| is_aggregate(field.ty)).map(|field| field.name)
    }

    /// The nearest clause around this construct that makes a private copy of the same variable.
    fn outer_private(&self, item: &DataItem) -> Option<&DataItem> {
        let (program, variable) = (self.program, item.variable()?);
        let mut around = program
            .regions_around(self.id)
            .take_while(|&outer| program[outer].compute == self.construct.compute);
        around.find_map(|outer| self.privates.get(outer, variable))
    }

    fn outer_reduction(&self, item: &DataItem, operator: ReductionOperator) -> Option<Diagnostic> {
        let outer = self.outer_private(item)?;
        let DataAction::Reduction(outer_operator) = outer.action else { return None };
        (outer_operator != operator).then(|| {
            let [inner, around] = [operator, outer_operator]
                .map(|operator| operator.spelling(self.construct.directive().language));
            let message = format!(
                "`{}` is reduced with `{inner}` inside a reduction with `{around}`",
                self.name(item)
            );
            codes::REDUCTION_MISMATCH
                .at(item.span, message)
                .related(outer.span, "the outer reduction")
        })
    }

    /// The gangs can combine their results only along one dimension, at the end of their region.
    pub(super) fn gang_reduction(&mut self) {
        let construct = self.construct;
        let Some(reduction) = construct.directive().clause(ClauseName::Reduction) else { return };
        let compute = construct.compute.map(|compute| &self.program[compute]);
        let fault = devices_of(construct, compute.unwrap_or(construct)).find_map(|device| {
            let (place, clause) = self.obstacle_to_gangs(compute, device)?;
            let message = format!("`reduction` is not allowed {place}{}", on_device(device));
            let fault = codes::GANG_REDUCTION.at(reduction.span, message);
            Some(fault.related(clause.span, "it conflicts with this"))
        });
        fault.into_iter().for_each(|fault| self.report(fault));
    }

    /// Where the construct stands if its gangs cannot reduce on `device`, and the clause to blame.
    fn obstacle_to_gangs<'c>(
        &'c self,
        compute: Option<&'c Construct>,
        device: Device,
    ) -> Option<(&'static str, &'c Clause)> {
        let levels = self.program.schedule(self.host, self.construct, device).levels;
        match levels.into_iter().find(|(level, _)| matches!(level, Level::Gang(_))) {
            Some((Level::Gang(2..=3), gang)) => Some(("on a gang loop with a `dim` above 1", gang)),
            Some((_, gang)) if compute.is_none() => {
                Some(("on a gang loop outside a compute construct", gang))
            }
            None if !self.construct.kind().is_compute() => None,
            _ => {
                let grid =
                    compute?.directive().clauses_for(device).find(|clause| is_grid(clause))?;
                Some(("across several dimensions of gangs", grid))
            }
        }
    }
}

fn is_grid(clause: &Clause) -> bool {
    matches!(&clause.kind, ClauseKind::NumGangs(counts) if counts.len() > 1)
}
