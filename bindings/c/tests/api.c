// Builds, edits, verifies and prints IR through the C API, and misuses it. Prints the built module.

#include <accir.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define S accirStringRefCreateFromCString
#define OK(call) assert(accirLogicalResultIsSuccess(call))
#define FAILS(call, why) assert(accirLogicalResultIsFailure(call) && errorHas(why))

static AccirContext context;
static AccirLocation here;
static AccirType i32;
static char text[1 << 16];

static void append(AccirStringRef piece, void *buffer) {
  assert(strlen(buffer) + piece.length < sizeof text);
  strncat(buffer, piece.data, piece.length);
}

static char *fresh(void) {
  text[0] = 0;
  return text;
}

static bool is(AccirStringRef string, const char *expected) {
  return accirStringRefEqual(string, S(expected));
}

static bool errorHas(const char *words) {
  append(accirGetLastError(), fresh());
  return strstr(text, words);
}

static const char *printed(AccirOperation op) {
  OK(accirOperationPrint(op, append, fresh()));
  return text;
}

static AccirStringRef nameOf(AccirOperation op) {
  return accirIdentifierStr(accirOperationGetName(op));
}

static bool holds(AccirBlock block, const char *names) {
  fresh();
  for (AccirOperation op = accirBlockGetFirstOperation(block); !accirOperationIsNull(op);
       op = accirOperationGetNextInBlock(op))
    append(nameOf(op), strcat(text, text[0] ? " " : ""));
  return !strcmp(text, names);
}

static void addAttribute(AccirOperationState *state, const char *name, AccirAttribute value) {
  AccirNamedAttribute named = accirNamedAttributeGet(accirIdentifierGet(context, S(name)), value);
  OK(accirOperationStateAddAttributes(state, 1, &named));
}

static AccirOperation create(const char *name, int count, const AccirValue *operands, int results) {
  AccirOperationState state = accirOperationStateGet(S(name), here);
  OK(accirOperationStateAddOperands(&state, count, operands));
  OK(accirOperationStateAddResults(&state, results, &i32));
  return accirOperationCreate(&state);
}

static AccirOperation constant(int value) {
  AccirOperation op = create("arith.constant", 0, NULL, 1);
  OK(accirOperationSetAttributeByName(op, S("value"), accirIntegerAttrGet(i32, value)));
  return op;
}

static AccirOperation function(const char *name, AccirBlock entry) {
  AccirRegion region = accirRegionCreate(context);
  OK(accirRegionAppendOwnedBlock(region, entry));
  assert(accirOperationIsNull(accirBlockGetParentOperation(entry)));
  AccirOperationState state = accirOperationStateGet(S("func.func"), here);
  AccirType type = accirFunctionTypeGet(context, 1, &i32, 1, &i32);
  addAttribute(&state, "sym_name", accirStringAttrGet(context, S(name)));
  addAttribute(&state, "function_type", accirTypeAttrGet(type));
  OK(accirOperationStateAddOwnedRegions(&state, 1, &region));
  AccirOperation op = accirOperationCreate(&state);
  FAILS(accirRegionDestroy(region), "does not exist");
  return op;
}

static void buildsAndEdits(void) {
  AccirModule module = accirModuleCreateEmpty(here);
  AccirOperation top = accirModuleGetOperation(module);
  AccirBlock entry = accirBlockCreate(context, 1, &i32, &here);
  AccirBlock tail = accirBlockCreate(context, 0, NULL, NULL);
  AccirOperation f = function("f", entry), one = constant(1), seven = constant(7);
  OK(accirBlockAppendOwnedOperation(accirModuleGetBody(module), f));
  OK(accirRegionInsertOwnedBlockAfter(accirOperationGetRegion(f, 0), entry, tail));

  AccirValue terms[] = {accirBlockGetArgument(entry, 0), accirOperationGetResult(one, 0)};
  AccirOperation add = create("arith.addi", 2, terms, 1);
  AccirValue sum = accirOperationGetResult(add, 0), passed = accirBlockAddArgument(tail, i32, here);
  AccirOperationState state = accirOperationStateGet(S("cf.br"), here);
  OK(accirOperationStateAddOperands(&state, 1, &sum));
  OK(accirOperationStateAddSuccessors(&state, 1, &tail));
  AccirOperation branch = accirOperationCreate(&state);
  assert(accirOperationIsNull(accirBlockGetTerminator(entry)));
  OK(accirBlockAppendOwnedOperation(entry, branch));
  OK(accirBlockInsertOwnedOperation(entry, 0, one));
  OK(accirBlockInsertOwnedOperationBefore(entry, branch, add));
  OK(accirBlockInsertOwnedOperationAfter(entry, one, seven));
  OK(accirBlockAppendOwnedOperation(tail, create("func.return", 1, &passed, 0)));
  assert(accirOperationVerify(top));

  assert(accirModuleEqual(accirModuleFromOperation(top), module));
  assert(accirModuleIsNull(accirModuleFromOperation(f)));
  assert(accirContextEqual(accirOperationGetContext(add), accirModuleGetContext(module)));
  assert(accirOperationEqual(accirOperationGetParentOperation(add), f));
  assert(accirOperationEqual(accirBlockGetTerminator(entry), branch));
  assert(accirOperationEqual(accirOpResultGetOwner(sum), add));
  assert(accirBlockEqual(accirBlockArgumentGetOwner(passed), accirBlockGetNextInRegion(entry)));
  assert(accirBlockEqual(accirOperationGetSuccessor(branch, 0), tail));
  assert(accirBlockEqual(accirRegionGetFirstBlock(accirOperationGetFirstRegion(f)), entry));
  assert(accirRegionIsNull(accirRegionGetNextInOperation(accirBlockGetParentRegion(entry))));
  assert(accirValueIsAOpResult(sum) && accirValueIsABlockArgument(passed));
  assert(accirOpResultGetResultNumber(sum) == 0 && accirBlockArgumentGetArgNumber(sum) == -1);
  assert(accirTypeEqual(accirValueGetType(sum), i32) && accirOperationGetNumOperands(add) == 2);
  assert(accirOperationGetNumSuccessors(branch) == 1 && accirOperationGetNumRegions(f) == 1);

  FAILS(accirOperationDestroy(one), "still in use");
  OK(accirValueReplaceAllUsesOfWith(terms[1], accirOperationGetResult(seven, 0)));
  assert(accirValueGetNumUses(terms[1]) == 0);
  OK(accirOperationDestroy(one));
  OK(accirOperationMoveAfter(seven, add));
  assert(!accirOperationVerify(top) && errorHas("does not dominate"));
  assert(strstr(printed(top), "\"arith.addi\""));
  OK(accirOperationMoveBefore(seven, add));
  assert(!strcmp(printed(f), "func.func @f(%0: i32) -> i32 {\n"
                             "  %1 = arith.constant 7 : i32\n"
                             "  %2 = arith.addi %0, %1 : i32\n"
                             "  cf.br ^bb1(%2 : i32)\n"
                             "^bb1(%3: i32):\n"
                             "  func.return %3 : i32\n"
                             "}"));
  assert(!strcmp(printed(branch), "cf.br ^bb1(%2 : i32)"));
  OK(accirBlockPrint(tail, append, fresh()));
  assert(!strcmp(text, "^bb1(%3: i32):\n  func.return %3 : i32\n"));
  assert(accirOperationIsBeforeInBlock(seven, branch) && !accirOperationIsBeforeInBlock(add, seven));
  assert(!accirOperationIsBeforeInBlock(add, f) && errorHas("not in one block"));

  AccirSymbolTable table = accirSymbolTableCreate(top);
  assert(accirSymbolTableIsNull(accirSymbolTableCreate(f)) && errorHas("no symbol table"));
  AccirOperation copy = accirOperationClone(f);
  FAILS(accirSymbolTableErase(table, copy), "not in this table");
  assert(is(accirStringAttrGetValue(accirSymbolTableInsert(table, copy)), "f_1"));
  assert(accirOperationEqual(accirSymbolTableLookup(table, S("f_1")), copy));
  OK(accirOperationSetAttributeByName(copy, S("t.like"), accirFlatSymbolRefAttrGet(context, S("g"))));
  OK(accirSymbolTableReplaceAllSymbolUses(S("g"), S("f"), top));
  AccirNamedAttribute last = accirOperationGetAttribute(copy, accirOperationGetNumAttributes(copy) - 1);
  assert(is(accirIdentifierStr(last.name), "t.like"));
  assert(is(accirFlatSymbolRefAttrGetValue(last.attribute), "f"));
  assert(accirOperationRemoveAttributeByName(copy, S("t.like")));
  assert(!accirOperationRemoveAttributeByName(copy, S("t.like")) && is(accirGetLastError(), ""));
  assert(accirAttributeIsNull(accirOperationGetAttributeByName(copy, S("t.like"))));
  OK(accirSymbolTableErase(table, copy));
  assert(accirOperationIsNull(accirSymbolTableLookup(table, S("f_1"))));
  OK(accirSymbolTableDestroy(table));

  AccirOpPrintingFlags flags = accirOpPrintingFlagsCreate();
  OK(accirOpPrintingFlagsPrintGenericOpForm(flags));
  OK(accirOpPrintingFlagsEnableDebugInfo(flags, true, false));
  OK(accirOperationPrintWithFlags(top, flags, append, fresh()));
  assert(strstr(text, "\"arith.addi\"") && strstr(text, "loc(\"api.c\":1:2)"));
  fputs(text, stdout);
  OK(accirOpPrintingFlagsDestroy(flags));
  FAILS(accirOperationPrintWithFlags(top, flags, append, fresh()), "destroyed");
  OK(accirOperationDump(seven));
  OK(accirValueDump(accirOperationGetResult(seven, 0)));
  OK(accirTypeDump(i32));
  OK(accirAttributeDump(accirOperationGetAttributeByName(seven, S("value"))));
  OK(accirModuleDestroy(module));
  assert(accirTypeIsNull(accirValueGetType(sum)) && errorHas("does not exist"));
}

static void insertsEverywhere(void) {
  AccirBlock block = accirBlockCreate(context, 0, NULL, NULL);
  AccirBlock other = accirBlockCreate(context, 0, NULL, NULL);
  AccirOperation none = {0}, b = create("t.b", 0, NULL, 0), spare = create("t.x", 0, NULL, 0);
  OK(accirBlockInsertOwnedOperation(block, 0, b));
  OK(accirBlockInsertOwnedOperation(block, 1, create("t.c", 0, NULL, 0)));
  OK(accirBlockInsertOwnedOperationAfter(block, none, create("t.a", 0, NULL, 0)));
  OK(accirBlockInsertOwnedOperationBefore(block, none, create("t.d", 0, NULL, 0)));
  FAILS(accirBlockInsertOwnedOperation(block, 5, spare), "out of range");
  FAILS(accirBlockInsertOwnedOperation(block, -1, spare), "out of range");
  FAILS(accirBlockInsertOwnedOperationAfter(other, b, spare), "not in the block");
  FAILS(accirBlockAppendOwnedOperation(other, b), "already in a block");
  assert(holds(block, "t.a t.b t.c t.d"));
  OK(accirOperationRemoveFromParent(b));
  OK(accirBlockAppendOwnedOperation(other, b));
  assert(holds(block, "t.a t.c t.d") && accirBlockEqual(accirOperationGetBlock(b), other));

  AccirRegion region = accirRegionCreate(context);
  OK(accirRegionInsertOwnedBlock(region, 0, block));
  OK(accirRegionInsertOwnedBlockBefore(region, block, other));
  assert(accirBlockEqual(accirRegionGetFirstBlock(region), other));
  OK(accirBlockDetach(other));
  OK(accirRegionDestroy(region));
  assert(holds(other, "t.b") && accirBlockGetNumArguments(block) == -1);
  OK(accirBlockDestroy(other));
}

static void keepsInherentAttributesApart(void) {
  AccirOperation op = constant(1);
  AccirAttribute unit = accirUnitAttrGet(context), two = accirIntegerAttrGet(i32, 2);
  AccirStringRef value = S("value"), note = S("t.note");
  OK(accirOperationSetDiscardableAttributeByName(op, note, unit));
  OK(accirOperationSetInherentAttributeByName(op, value, two));
  FAILS(accirOperationSetDiscardableAttributeByName(op, value, unit), "is inherent");
  FAILS(accirOperationSetInherentAttributeByName(op, note, unit), "is discardable");
  FAILS(accirOperationSetAttributeByName(op, S(""), unit), "needs a name");
  assert(accirOperationHasInherentAttributeByName(op, value));
  assert(accirAttributeEqual(accirOperationGetInherentAttributeByName(op, value), two));
  assert(accirAttributeIsNull(accirOperationGetDiscardableAttributeByName(op, value)));
  assert(accirOperationGetNumDiscardableAttributes(op) == 1);
  assert(accirAttributeEqual(accirOperationGetDiscardableAttribute(op, 0).attribute, unit));
  assert(!accirOperationRemoveDiscardableAttributeByName(op, value));
  assert(accirOperationRemoveDiscardableAttributeByName(op, note));
  assert(!strcmp(printed(op), "%0 = arith.constant 2 : i32\n"));
}

static void changesUsesWhileItVisitsThem(void) {
  AccirValue old = accirOperationGetResult(constant(1), 0), operands[] = {old, old, old};
  AccirValue other = accirOperationGetResult(constant(2), 0);
  AccirOperation users[] = {create("t.use", 3, operands, 0), create("t.use", 3, operands, 0)};
  int visits = 0;
  for (AccirOpOperand use = accirValueGetFirstUse(old), next; !accirOpOperandIsNull(use);
       use = next, visits++) {
    next = accirOpOperandGetNextUse(use);
    assert(accirValueEqual(accirOpOperandGetValue(use), old));
    if (accirOpOperandGetOperandNumber(use) == 1)
      OK(accirOperationSetOperand(accirOpOperandGetOwner(use), 1, other));
  }
  assert(visits == 6 && accirValueGetNumUses(old) == 4);
  assert(accirValueEqual(accirOperationGetOperand(users[0], 1), other));
  AccirOpOperand stale = accirValueGetFirstUse(other);
  OK(accirOperationDestroy(accirOpOperandGetOwner(stale)));
  assert(accirOpOperandIsNull(accirOpOperandGetNextUse(stale)) && errorHas("does not exist"));
}

static void makesTypesAndAttributes(void) {
  assert(accirTypeEqual(accirTypeParseGet(context, S("i32")), i32));
  assert(accirIntegerTypeGetWidth(i32) == 32 && !accirTypeIsAInteger(accirIndexTypeGet(context)));
  assert(accirTypeIsNull(accirTypeParseGet(context, S("int"))) && errorHas("expected a type"));
  assert(accirAttributeIsNull(accirIntegerAttrGet(i32, 1LL << 32)) && errorHas("does not fit"));
  int32_t sizes[] = {1, 0};
  AccirAttribute items[] = {
      accirUnitAttrGet(context), accirBoolAttrGet(context, true), accirIntegerAttrGet(i32, -3),
      accirFloatAttrDoubleGet(context, accirF32TypeGet(context), 0.5),
      accirDenseI32ArrayGet(context, 2, sizes)};
  AccirAttribute array = accirArrayAttrGet(context, 5, items);
  OK(accirAttributePrint(array, append, fresh()));
  assert(!strcmp(text, "[unit, true, -3 : i32, 0.5 : f32, array<i32: 1, 0>]"));
  assert(accirAttributeEqual(accirAttributeParseGet(context, S(text)), array));
  assert(accirAttributeIsAArray(array) && accirArrayAttrGetNumElements(array) == 5);
  assert(accirIntegerAttrGetValueInt(accirArrayAttrGetElement(array, 2)) == -3);
  assert(accirFloatAttrGetValueDouble(items[3]) == 0.5);
  assert(is(accirStringAttrGetValue(array), "") && errorHas("another kind"));
  OK(accirLocationPrint(accirLocationUnknownGet(context), append, fresh()));
  assert(!strcmp(text, "loc(unknown)"));
}

static AccirLogicalResult note(AccirDiagnostic found, void *notes) {
  sprintf((char *)notes + strlen(notes), "%c%.*s@%d ",
          accirDiagnosticGetSeverity(found) == AccirDiagnosticError ? 'E' : 'W', (int)found.code.length,
          found.code.data, (int)accirLocationFileLineColRangeGetStartLine(found.location));
  assert(found.message.length > 0 && found.rendered.length >= found.message.length);
  OK(accirDiagnosticPrint(found, append, fresh()));
  assert(is(found.message, text));
  assert(accirLocationEqual(accirDiagnosticGetLocation(found), found.location));
  return accirLogicalResultSuccess();
}

static bool noted(char *notes, const char *expected) {
  bool same = !strcmp(notes, expected);
  notes[0] = 0;
  return same;
}

static AccirWalkResult eraseWaits(AccirOperation op, void *count) {
  *(int *)count += is(nameOf(op), "acc.wait") && accirOperationDestroy(op).value;
  return AccirWalkResultAdvance;
}

static void readsSources(void) {
  char *notes = calloc(256, 1);
  AccirDiagnosticHandlerID handler = accirContextAttachDiagnosticHandler(context, note, notes, free);
  AccirStringRef source = S("void f(void) {\n#pragma acc wait(QUEUE)\n#pragma acc wait\n"
                            "#pragma acc serial num_gangs(2)\n;}");
  assert(accirModuleIsNull(accirModuleCreateLower(context, S("f.c"), source, NULL)));
  assert(errorHas("f.c:2:18: error") && notes[0] == 'E');
  notes[0] = 0;
  AccirStringRef define = S("QUEUE=2");
  AccirSourceOptions options = {.numDefines = 1, .defines = &define};
  AccirModule module = accirModuleCreateLower(context, S("f.c"), source, &options);
  assert(noted(notes, "WA0202@4 "));
  int count = 0;
  OK(accirOperationWalk(accirModuleGetOperation(module), eraseWaits, &count, AccirWalkPreOrder));
  assert(count == 2 && !strstr(printed(accirModuleGetOperation(module)), "acc.wait"));
  options.strict = true;
  FAILS(accirCheck(context, S("f.c"), source, &options), "error[A0202]");
  assert(noted(notes, "EA0202@4 "));
  options.language = S("cobol");
  FAILS(accirCheck(context, S("f.c"), source, &options), "`cobol` is not a language");
  FAILS(accirCheckFile(context, S("missing.c"), NULL), "cannot read `missing.c`");
  OK(accirCheck(context, S("f.f90"), S("program p\n!$acc wait\nend\n"), NULL));

  module = accirModuleCreateLowerFromFile(context, S("../../examples/saxpy.c"), NULL);
  AccirOperation top = accirModuleGetOperation(module);
  AccirPassManager passes = accirPassManagerCreate(context);
  FAILS(accirParsePassPipeline(passes, S("any(cse)")), "no pass is called");
  OK(accirParsePassPipeline(passes, S("builtin.module(acc-emulate)")));
  assert(strstr(printed(top), "acc.parallel"));
  OK(accirPassManagerRunOnOp(passes, top));
  assert(!strstr(printed(top), "acc.parallel"));
  FAILS(accirPassManagerRunOnOp(passes, constant(1)), "not the `builtin.module`");
  assert(noted(notes, "E@1 "));
  OK(accirPassManagerDestroy(passes));
  FAILS(accirPassManagerRunOnOp(passes, top), "destroyed");

  AccirDirective loop = accirDirectiveCreateParse(context, S("loop pcopy(a, b[0:n])"), S("c"));
  assert(is(accirDirectiveGetName(loop), "loop") && accirDirectiveGetNumClauses(loop) == 1);
  assert(is(accirDirectiveGetClauseName(loop, 0), "copy"));
  assert(accirDirectiveGetClauseNumArguments(loop, 0) == 2);
  assert(is(accirDirectiveGetClauseArgument(loop, 0, 1), "b[0:n]"));
  FAILS(accirDirectiveCheck(loop), "`copy`");
  OK(accirDirectiveDestroy(loop));
  notes[0] = 0;
  assert(accirDirectiveIsNull(accirDirectiveCreateParse(context, S("paralel"), S("c"))));
  assert(noted(notes, "EA0101@1 "));
  OK(accirContextDetachDiagnosticHandler(context, handler));
  accirContextAttachDiagnosticHandler(context, note, calloc(256, 1), free);
}

static void refusesMisuse(void) {
  AccirOperation none = {0}, erased = constant(1), op = constant(2);
  OK(accirOperationDestroy(erased));
  FAILS(accirOperationDestroy(erased), "does not exist");
  FAILS(accirOperationDestroy(none), "null");
  FAILS(accirOperationMoveAfter(op, none), "null");
  FAILS(accirOperationPrint(op, NULL, NULL), "null");
  assert(accirOperationGetNumResults(erased) == -1 && !accirOperationVerify(erased));
  assert(accirValueIsNull(accirOperationGetResult(op, 1)) && errorHas("out of range"));
  assert(accirOperationIsNull(accirOperationCreate(NULL)));
  assert(accirOperationIsNull(create("nodot", 0, NULL, 0)));
  OK(accirContextSetAllowUnregisteredDialects(context, false));
  assert(!accirContextGetAllowUnregisteredDialects(context));
  assert(accirOperationIsNull(create("acc.paralel", 0, NULL, 0)) && errorHas("declares no"));
  AccirOperationState state = accirOperationStateGet(S("func.return"), here);
  FAILS(accirOperationStateAddOperands(&state, 1, NULL), "null");
  assert(accirOperationIsNull(accirOperationCreate(&state)));

  AccirContext other = accirContextCreate();
  AccirAttribute foreign = accirUnitAttrGet(other);
  FAILS(accirOperationSetAttributeByName(op, S("t.a"), foreign), "different contexts");
  AccirLocation elsewhere = accirLocationUnknownGet(other);
  assert(accirBlockIsNull(accirBlockCreate(context, 1, &i32, &elsewhere)));
  AccirBlock block = accirBlockCreate(context, 1, &i32, NULL);
  assert(accirValueIsNull(accirBlockAddArgument(block, i32, elsewhere)) && errorHas("different"));
  OK(accirContextDestroy(other));
  FAILS(accirAttributeDump(foreign), "destroyed");
  FAILS(accirContextDestroy(other), "destroyed");
}

int main(void) {
  context = accirContextCreate();
  here = accirLocationFileLineColGet(context, S("api.c"), 1, 2);
  i32 = accirIntegerTypeGet(context, 32);
  buildsAndEdits();
  insertsEverywhere();
  keepsInherentAttributesApart();
  changesUsesWhileItVisitsThem();
  makesTypesAndAttributes();
  readsSources();
  refusesMisuse();
  OK(accirContextDestroy(context));
}
