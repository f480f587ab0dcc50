package shaderstat.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sequence in which blocks alternate with constructs, from a block to a block. It is also a scope. */
public final class Region {
    private final @Nullable Construct parent;
    private final Block first = new Block();
    private Block last = first;
    private int mark;

    Region(@Nullable Construct parent) {
        this.parent = parent;
        first.region = this;
    }

    /** An empty region outside any construct: a shader's body, or a place for code on its way elsewhere. */
    public Region() {
        this(null);
    }

    public @Nullable Construct parent() {
        return parent;
    }

    /** The parent of a region that is known to have one. */
    public Construct owner() {
        return Objects.requireNonNull(parent);
    }

    /** The region around the parent. */
    public @Nullable Region outer() {
        return parent == null ? null : parent.region;
    }

    /** The innermost loop around this region. */
    public @Nullable Loop loop() {
        for (Region region = this; region != null; region = region.outer()) {
            if (region.parent instanceof Loop loop) {
                return loop;
            }
        }
        return null;
    }

    /** Whether {@code inner} is this region or lies in it. */
    public boolean encloses(Region inner) {
        Region region = inner;
        while (region != null && region != this) {
            region = region.outer();
        }
        return region != null;
    }

    public Block first() {
        return first;
    }

    public Block last() {
        return last;
    }

    public boolean isSingleBlock() {
        return first == last;
    }

    public boolean isEmpty() {
        return first == last && first.first() == null && first.jump() == null;
    }

    /** Whether control can reach its end, going by its last jump or construct. */
    public boolean fallsThrough() {
        Construct construct = last.prevConstruct();
        return last.jump() == null && (construct == null || construct.fallsThrough());
    }

    /** A scratch number for whichever pass is running; see {@link Shader#newMark}. */
    public int mark() {
        return mark;
    }

    public void setMark(int mark) {
        this.mark = mark;
    }

    /**
     * Splits {@code block} before {@code position}, or at its end if that is null, and puts the construct between the
     * parts. The block's jump goes to the second part.
     */
    public <T extends Construct> T insert(Block block, @Nullable Instr position, T construct) {
        Block after = new Block();
        after.takeFrom(block, position);
        Node following = block.next;
        construct.region = this;
        after.region = this;
        link(block, construct);
        link(construct, after);
        link(after, following);
        return construct;
    }

    public <T extends Construct> T append(T construct) {
        return insert(last, null, construct);
    }

    /**
     * Moves what follows the phis of {@code block}, up to the end of this region, to the end of {@code target}, which
     * must not end in a jump.
     */
    public void moveTail(Block block, Region target) {
        Block seam = target.last;
        seam.takeFrom(block, block.firstAfterPhis());
        target.adopt(seam, block.next, last, null);
        link(block, null);
    }

    /**
     * Puts the contents of {@code source} in the place of a construct of this region, and returns the block in which
     * what followed the construct now starts. The caller has dealt with the phis after the construct, and with the jumps
     * in whatever of it is dropped. The source has no phis at its top, and may end in a jump only if nothing follows.
     */
    public Block replace(Construct construct, Region source) {
        Block before = construct.before();
        Block after = construct.after();
        Node following = after.next;
        before.takeFrom(source.first, source.first.first());
        Block seam = source.isSingleBlock() ? before : source.last;
        seam.takeFrom(after, after.first());
        adopt(before, source.first.next, source.last, following);
        source.link(source.first, null);
        construct.region = null;
        return seam;
    }

    /** Drops every node after {@code block}, without regard to the jumps in them. */
    public void truncate(Block block) {
        link(block, null);
    }

    /** Links the nodes from {@code start} to {@code end}, if there are any, between two nodes of this region. */
    private void adopt(Block seam, @Nullable Node start, Block end, @Nullable Node following) {
        if (start == null) {
            link(seam, following);
            return;
        }
        for (Node node = start; node != null; node = node.next) {
            node.region = this;
        }
        link(seam, start);
        link(end, following);
    }

    private void link(Node node, @Nullable Node following) {
        node.next = following;
        if (following == null) {
            last = (Block) node;
        } else {
            following.prev = node;
        }
    }

    /**
     * The block after {@code block} in program order, nested ones included, or null at the end of this region. With
     * {@link #first} it walks all blocks without recursion.
     */
    public @Nullable Block successor(Block block) {
        if (block.next != null) {
            return block.next instanceof If branch ? branch.thenRegion().first : ((Loop) block.next).header();
        }
        Region ended = block.region();
        if (ended == this) {
            return null;
        }
        Construct owner = ended.owner();
        Region second = owner instanceof If branch ? branch.elseRegion() : ((Loop) owner).latch();
        return ended == second ? owner.after() : second.first;
    }
}
