package shaderstat.ir;

import org.jspecify.annotations.Nullable;

/** Adds instructions and constructs to a shader at a cursor. It optimises nothing. */
public final class Builder {
    private final Shader shader;
    private Block block;
    private @Nullable Instr position;
    private Origin origin = Origin.UNKNOWN;

    /** Starts at the end of the shader. */
    public Builder(Shader shader) {
        this.shader = shader;
        this.block = shader.body().last();
    }

    public Shader shader() {
        return shader;
    }

    public Block block() {
        return block;
    }

    /** Moves the cursor to the end of the block, before its jump. */
    public Builder atEnd(Block block) {
        return at(block, null);
    }

    public Builder afterPhis(Block block) {
        return at(block, block.firstAfterPhis());
    }

    /** Moves the cursor before an instruction, and takes on its origin. */
    public Builder before(Instr instr) {
        origin = instr.origin();
        return at(instr.block(), instr);
    }

    public Builder at(Block block, @Nullable Instr position) {
        this.block = block;
        this.position = position;
        return this;
    }

    public Origin origin() {
        return origin;
    }

    public Builder from(Origin origin) {
        this.origin = origin;
        return this;
    }

    /** Adds any instruction. It takes the array. */
    public Instr emit(Op op, int bits, Instr... args) {
        return block.insertBefore(position, shader.newInstr(op, bits, origin, args));
    }

    /** Adds an ALU instruction whose size follows from its operands. */
    public Instr alu(Op op, Instr... args) {
        return convert(op, op.resultBits(args), args);
    }

    /** Adds an ALU instruction whose result has a size of its own. */
    public Instr convert(Op op, int bits, Instr... args) {
        return emit(op, bits, args);
    }

    public Instr int32(long value) {
        return shader.constant(32, value);
    }

    public Instr loadVariable(Variable variable, int slot) {
        return emit(Op.LOAD_VAR, variable.bits(slot), int32(0)).setImm(slot).setDetail(variable);
    }

    public Instr storeVariable(Variable variable, int slot, Instr value) {
        return emit(Op.STORE_VAR, 0, int32(0), value).setImm(slot).setDetail(variable);
    }

    /** Inserts an {@code if} with empty sides, and leaves the cursor after it. */
    public If addIf(Instr condition, If.Hint hint) {
        return add(new If(condition, hint, origin));
    }

    /** Inserts an empty loop, and leaves the cursor after it. */
    public Loop addLoop(Loop.Hint hint) {
        return add(new Loop(hint, origin));
    }

    private <T extends Construct> T add(T construct) {
        block = block.region().insert(block, position, construct).after();
        return construct;
    }

    /** Ends the cursor's block, which is the last of its region, in a jump. */
    public void jump(Label target) {
        block.addJump(target, shader);
    }
}
