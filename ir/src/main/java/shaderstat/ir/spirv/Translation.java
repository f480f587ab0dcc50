package shaderstat.ir.spirv;

import java.util.Map;
import shaderstat.ir.ShaderException;

/** The parts of the reader, which call on one another, and the limits that they share while one shader is read. */
final class Translation {
    /** How deep constructs, calls, types and constants may nest. SPIR-V allows 1,023 levels of control flow. */
    static final int MAX_DEPTH = 1100;

    /** The most source instructions and scalars that may be read, counting a function once for each call. */
    static final int MAX_WORK = 30_000_000;

    final Types types;
    final Values values;
    final Globals globals;
    final Locals locals;
    final Addresses addresses;
    final PointerValues pointerValues;
    final MemoryReader memory;
    final MemoryOrder order;
    final AtomicReader atomics;
    final CompositeReader composites;
    final ImageReader images;
    final OpaqueReader opaque;
    final OperationReader operations;
    final FlowReader flow;
    final DebugInfo debug;
    private int depth;
    private int work;

    Translation(ModuleIndex index, Emitter emitter, Map<Integer, Long> specialization) {
        types = new Types(this, index);
        values = new Values(this, index, emitter);
        globals = new Globals(this, index, emitter, specialization);
        locals = new Locals(emitter);
        addresses = new Addresses(this, emitter, index.decorations);
        pointerValues = new PointerValues(this, emitter);
        memory = new MemoryReader(this, emitter);
        order = new MemoryOrder(this, emitter);
        atomics = new AtomicReader(this, emitter);
        composites = new CompositeReader(this, emitter);
        images = new ImageReader(this, emitter);
        opaque = new OpaqueReader(this, emitter);
        debug = new DebugInfo(values, index);
        operations = new OperationReader(this, index, emitter);
        flow = new FlowReader(this, index, emitter);
    }

    void enter() {
        if (++depth > MAX_DEPTH) {
            throw ShaderException.unsupported("its nesting is past the limit of " + MAX_DEPTH + " levels");
        }
    }

    void leave() {
        depth--;
    }

    void spend(int amount) {
        work += amount;
        if (work > MAX_WORK) {
            throw ShaderException.unsupported("inlined, it is past the limit of " + MAX_WORK + " source operations");
        }
    }
}
