//! The `atomic` construct.

use smallvec::SmallVec;

use super::clauses::Share;
use super::values::INDEX;
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::acc;
use crate::ir::Value;
use crate::sema::{self, AtomicAction, AtomicForm, AtomicStep, ConstructId, TypeKind};

/// An atomic statement whose address and operands have been evaluated.
struct Access<'f> {
    action: &'f AtomicAction,
    x: Value,
    ty: sema::Type,
    /// The value to write, or one operand for each step.
    operands: SmallVec<[Value; 1]>,
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn atomic(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let Some(form) = &construct.atomic else { return };
        let if_cond = self.operands(construct, Share::Rest).if_cond;
        let access = self.access(form);
        let element_type = self.host.ir_type(access.ty);
        self.code().locate(construct.directive().span);
        let Some(capture) = form.capture else { return self.change(&access, if_cond) };

        // `v` may have another type than `x`, or no address.
        let code = self.code();
        let alignment = code.align_of(element_type);
        let read = acc::AtomicRead {
            x: access.x,
            v: code.slot(element_type, alignment),
            element_type,
            if_cond: None,
        };
        if let AtomicAction::Read = form.action {
            acc::AtomicRead { if_cond, ..read }.build(code);
        } else {
            let op = acc::AtomicCapture { if_cond }.build(code);
            self.open(op, 0, &[], RegionKind::Plain);
            capture.before.then(|| read.build(self.code()));
            self.change(&access, None);
            (!capture.before).then(|| read.build(self.code()));
            self.close(construct, false);
        }
        let value = self.host.load(read.v, element_type);
        let value = self.retype(value, access.ty, self.info.type_of(capture.v));
        self.host.assign(capture.v, value);
    }

    fn access<'f>(&mut self, form: &'f AtomicForm) -> Access<'f> {
        let x = self.host.address(form.x);
        let operands = match &form.action {
            AtomicAction::Read => SmallVec::new(),
            AtomicAction::Write(value) => SmallVec::from_buf([self.host.value(*value)]),
            AtomicAction::Update(steps) => steps.iter().map(|step| self.operand(step)).collect(),
        };
        Access { action: &form.action, x, ty: self.info.type_of(form.x), operands }
    }

    fn operand(&mut self, step: &AtomicStep) -> Value {
        let scalar = if let TypeKind::Scalar(scalar) = self.info.type_kind(step.ty) {
            scalar
        } else {
            INDEX
        };
        match step.operand {
            Some(operand) if self.is_opaque(step.ty) => {
                let value = self.host.value(operand);
                self.retype(value, self.info.type_of(operand), step.ty)
            }
            Some(operand) => self.converted(operand, scalar),
            None => self.constant(scalar, 1),
        }
    }

    /// Emits the write or the update.
    fn change(&mut self, access: &Access<'_>, if_cond: Option<Value>) {
        let AtomicAction::Update(steps) = access.action else {
            acc::AtomicWrite { x: access.x, value: access.operands[0], if_cond }.build(self.code());
            return;
        };
        let op = acc::AtomicUpdate { x: access.x, if_cond }.build(self.code());
        let element_type = self.host.ir_type(access.ty);
        let mut value = self.open(op, 0, &[element_type], RegionKind::Plain)[0];
        let mut ty = access.ty;
        for (step, &operand) in steps.iter().zip(&access.operands) {
            let old = self.retype(value, ty, step.ty);
            let operands = if step.operand_first { [operand, old] } else { [old, operand] };
            (value, ty) = (self.operate(step.operator, step.ty, operands), step.ty);
        }
        let operands = vec![self.retype(value, ty, access.ty)];
        self.code().close(|code| acc::Yield { operands }.build(code));
    }
}
