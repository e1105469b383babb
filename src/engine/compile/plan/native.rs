//! Compiles a plan to machine code for the processor that is running, with Cranelift.
//!
//! The `unsafe` here does not rest on the lowering being right: every address is a fixed offset
//! plus a masked index, which together lie inside the buffer, and the code calls nothing and
//! cannot trap.
#![allow(unsafe_code)]

use std::sync::Mutex;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Linkage, Module};

use super::{GIVE_UP, Instruction, Operator, Plan, Source, Value};

/// Larger plans take so long to compile that they are only interpreted.
const MAX_INSTRUCTIONS: usize = 30_000;

type Entry = unsafe extern "C" fn(memory: *mut u64, tables: *const u64) -> u64;

pub struct Native {
    entry: Entry,
    tables: Vec<u64>,
    memory_needed: usize,
    _pages: Pages,
}

/// Owns the code, which Cranelift would never free. The lock only lets threads share it.
struct Pages(Mutex<Option<JITModule>>);

impl Native {
    /// What compiling a plan costs, in interpreted steps.
    pub fn cost(plan: &Plan) -> usize {
        400 * (plan.instructions() + 100)
    }
    /// `None` where the processor is not supported, or the system forbids making code.
    pub fn new(plan: &Plan) -> Option<Native> {
        if plan.code.len() > MAX_INSTRUCTIONS || usize::BITS != 64 {
            return None;
        }
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        // This finds the processor's features, such as popcnt and BMI2.
        let processor =
            cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let builder = JITBuilder::with_isa(processor, cranelift_module::default_libcall_names());
        let mut pages = Pages(Mutex::new(Some(JITModule::new(builder))));
        let module = pages.0.get_mut().ok()?.as_mut()?;
        let mut context = module.make_context();
        context.func.signature.params.extend([AbiParam::new(I64); 2]);
        context.func.signature.returns.push(AbiParam::new(I64));
        let mut scratch = FunctionBuilderContext::new();
        translate(plan, FunctionBuilder::new(&mut context.func, &mut scratch))
            .finalize(module.target_config());
        let id =
            module.declare_function(&plan.name, Linkage::Local, &context.func.signature).ok()?;
        module.define_function(id, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the function was built with this signature, in the host's calling convention.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        let mut tables = plan.tables.clone();
        tables.resize(2 * plan.tables.len().next_power_of_two(), 0);
        Some(Native { entry, tables, memory_needed: plan.memory_needed(), _pages: pages })
    }

    #[inline]
    pub fn run(&self, memory: &mut [u64]) -> u64 {
        if memory.len() < self.memory_needed {
            return GIVE_UP;
        }
        // SAFETY: the code lives as long as `self`, and both buffers are as long as `address` assumes.
        unsafe { (self.entry)(memory.as_mut_ptr(), self.tables.as_ptr()) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            // SAFETY: only `Native::run` calls the code, and it borrows the owner of these pages.
            unsafe { module.free_memory() }
        }
    }
}

impl std::fmt::Debug for Native {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Native").finish_non_exhaustive()
    }
}

/// Where a buffer starts, and the power of two that bounds its offsets and its indices.
#[derive(Clone, Copy)]
struct Buffer {
    start: ir::Value,
    span: usize,
}

struct Translator<'f> {
    function: FunctionBuilder<'f>,
    variables: Vec<Variable>,
    memory: Buffer,
    tables: Buffer,
}

fn translate<'f>(plan: &Plan, mut function: FunctionBuilder<'f>) -> FunctionBuilder<'f> {
    let entry = function.create_block();
    function.append_block_params_for_function_params(entry);
    function.switch_to_block(entry);
    let buffer = |index: usize, length: usize| Buffer {
        start: function.block_params(entry)[index],
        span: length.next_power_of_two(),
    };
    let (memory, tables) = (buffer(0, plan.memory), buffer(1, plan.tables.len()));
    let variables = (0..plan.registers).map(|_| function.declare_var(I64)).collect();
    let blocks: Vec<Block> = (0..plan.labels).map(|_| function.create_block()).collect();
    function.set_cold_block(blocks[0]);
    let (mut translator, mut open) = (Translator { function, variables, memory, tables }, true);
    for instruction in &plan.code {
        translator.instruction(instruction, &blocks, open);
        open = !matches!(instruction, Instruction::Jump(_) | Instruction::Return(_));
    }
    translator.function.seal_all_blocks();
    translator.function
}

impl Translator<'_> {
    fn value(&mut self, value: Value) -> ir::Value {
        match value {
            Value::Known(word) => self.function.ins().iconst(I64, word as i64),
            Value::In(register) => self.function.use_var(self.variables[register as usize]),
        }
    }

    /// A pointer and a displacement in bytes, less than `2 * span` words from the start together.
    fn address(&mut self, buffer: Buffer, offset: usize, index: Value) -> (ir::Value, i32) {
        let mask = buffer.span - 1;
        let (index, limit, word_shift) =
            (self.value(index), self.value((mask as u64).into()), self.value(3.into()));
        let index = self.function.ins().band(index, limit);
        let bytes = self.function.ins().ishl(index, word_shift);
        (self.function.ins().iadd(buffer.start, bytes), 8 * (offset & mask) as i32)
    }

    fn load(&mut self, buffer: Buffer, offset: usize, index: Value) -> ir::Value {
        let (pointer, displacement) = self.address(buffer, offset, index);
        self.function.ins().load(I64, MemFlagsData::trusted(), pointer, displacement)
    }

    /// `open` says whether the instruction before runs on into this one.
    fn instruction(&mut self, instruction: &Instruction, blocks: &[Block], open: bool) {
        match *instruction {
            Instruction::Set(register, source) => {
                let value = self.source(source);
                self.function.def_var(self.variables[register as usize], value);
            }
            Instruction::Store { offset, index, value } => {
                let ((pointer, displacement), value) =
                    (self.address(self.memory, offset, index), self.value(value));
                self.function.ins().store(MemFlagsData::trusted(), value, pointer, displacement);
            }
            Instruction::Label(label) => {
                if open {
                    self.function.ins().jump(blocks[label.0], &[]);
                }
                self.function.switch_to_block(blocks[label.0]);
            }
            Instruction::Jump(label) => {
                self.function.ins().jump(blocks[label.0], &[]);
            }
            Instruction::Branch { test, on_zero, target } => {
                let (test, next) = (self.value(test), self.function.create_block());
                let (then, otherwise) =
                    if on_zero { (next, blocks[target.0]) } else { (blocks[target.0], next) };
                self.function.ins().brif(test, then, &[], otherwise, &[]);
                self.function.switch_to_block(next);
                self.function.seal_block(next);
            }
            Instruction::Return(value) => {
                let value = self.value(value);
                self.function.ins().return_(&[value]);
            }
        }
    }

    fn source(&mut self, source: Source) -> ir::Value {
        match source {
            Source::Apply(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.apply(operator, left, right)
            }
            Source::Select(test, then, otherwise) => {
                let (test, then, otherwise) =
                    (self.value(test), self.value(then), self.value(otherwise));
                self.function.ins().select(test, then, otherwise)
            }
            Source::Copy(value) => self.value(value),
            Source::Table(offset, index) => self.load(self.tables, offset, index),
            Source::Memory(offset, index) => self.load(self.memory, offset, index),
        }
    }

    fn apply(&mut self, operator: Operator, left: ir::Value, mut right: ir::Value) -> ir::Value {
        match operator {
            Operator::Divide | Operator::Remainder => {
                let one = self.value(super::ONE);
                right = self.function.ins().umax(right, one);
            }
            Operator::AndNot => right = self.function.ins().bnot(right),
            _ => {}
        }
        let code = self.function.ins();
        let flag = match operator {
            Operator::And | Operator::AndNot => return code.band(left, right),
            Operator::Or => return code.bor(left, right),
            Operator::Xor => return code.bxor(left, right),
            Operator::Add => return code.iadd(left, right),
            Operator::Subtract => return code.isub(left, right),
            Operator::Multiply => return code.imul(left, right),
            Operator::Divide => return code.udiv(left, right),
            Operator::Remainder => return code.urem(left, right),
            Operator::ShiftUp => return code.ishl(left, right),
            Operator::ShiftDown => return code.ushr(left, right),
            Operator::Ones => return code.popcnt(left),
            Operator::TrailingZeros => return code.ctz(left),
            Operator::LeadingZeros => return code.clz(left),
            Operator::Equal => code.icmp(IntCC::Equal, left, right),
            Operator::Unequal => code.icmp(IntCC::NotEqual, left, right),
            Operator::Less => code.icmp(IntCC::SignedLessThan, left, right),
        };
        self.function.ins().uextend(I64, flag)
    }
}
