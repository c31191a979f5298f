/**
 * What becomes of each attribute. One that is in none of these lists, and is not the name of one of the target's calling
 * conventions, draws a warning.
 */

function names(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Carried out, and their arguments are read as expressions. Those of other attributes may be any balanced tokens. */
const WITH_ARGUMENTS = names(`alias align aligned cleanup constructor convention destructor error export_name
  format import_module import_name mode section vector_size visibility warning weakref`);

const WITHOUT_ARGUMENTS = names(`_Noreturn always_inline common deprecated dllexport externally_visible gnu_inline
  maybe_unused musttail naked no_stack_protector nocommon nodiscard noinline noipa noreturn packed returns_twice
  stack_protect transparent_union uninitialized unused used warn_unused_result weak`);

/** These ask for what holds anyway: the default layout and convention, no type-based aliasing, no instrumentation. */
const ALWAYS_TRUE = names(`cdecl dllimport fallthrough gcc_struct may_alias no_address_safety_analysis no_icf
  no_instrument_function no_profile_instrument_function no_sanitize no_sanitize_address no_sanitize_thread
  no_sanitize_undefined no_split_stack noclone nonstring`);

/**
 * Promises to the optimiser, tuning and requests for warnings. Nothing uses them, so `__has_attribute` gives 0 for
 * them.
 */
const HINTS = names(`access alloc_align alloc_size artificial assume assume_aligned cold const counted_by
  designated_init flatten format_arg hot leaf malloc nonnull noplt nothrow optimize pure reproducible
  returns_nonnull sentinel tls_model unsequenced`);

/** Ignoring one of these would give wrong code. So would ignoring a procedure call standard, whose name ends in `pcs`. */
const REFUSED = names(`address_space callee_pop_aggregate_return copy ext_vector_type force_align_arg_pointer ifunc
  interrupt ms_struct no_caller_saved_registers overloadable preserve_all preserve_most preserve_none regcall regparm
  scalar_storage_order sseregparm symver target_clones vectorcall zero_call_used_regs`);

/** These mean nothing on an object. */
const FOR_FUNCTIONS = names(`always_inline constructor destructor error export_name gnu_inline import_module
  import_name naked no_stack_protector noinline noipa stack_protect warning`);

/** What `__has_attribute` answers. */
export function isHonoured(name: string): boolean {
  return WITH_ARGUMENTS.has(name) || WITHOUT_ARGUMENTS.has(name) || ALWAYS_TRUE.has(name);
}

export function isAccepted(name: string): boolean {
  return isHonoured(name) || HINTS.has(name) || name === 'target';
}

export function isRefused(name: string): boolean {
  return REFUSED.has(name) || name.endsWith('pcs');
}

export function isOnlyForFunctions(name: string): boolean {
  return FOR_FUNCTIONS.has(name);
}

export function readsArguments(name: string): boolean {
  return WITH_ARGUMENTS.has(name) || name === 'optimize' || name === 'target';
}

/** Whether the options of an `optimize` or `target` attribute or pragma do more than tune or permit. */
export function changesMeaning(options: string): boolean {
  const switchedOn = /(?<!no-f?)\bf?(wrapv|trapv|(rounding|trapping)-math|signaling-nans|short-|pack-struct|stack-)/;
  return (
    switchedOn.test(options) ||
    /no-(strict-overflow|builtin|stack-protector|sse2?\b)|regs-only|fpmath=387/.test(options)
  );
}
