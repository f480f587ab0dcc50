package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;

/** Finds every way to give sizes to the terms of a pattern, so that a rule can be tried at each. */
final class PatternSizes {
    /** The usual size first, as it makes the plainest counterexample. */
    private static final List<Integer> SIZES = List.of(32, 16, 64, 8, 1);

    private static final Set<Op> ON_BOOLEANS = EnumSet.of(Op.IAND, Op.IOR, Op.IXOR, Op.INOT, Op.IEQ, Op.INE, Op.SELECT);

    /** Terms that must have one size, and the sizes that are still open to them. */
    private static final class Group {
        final List<Integer> sizes = new ArrayList<>(SIZES);
    }

    /** By a variable's number, or by any other term. */
    private final Map<Object, Group> groups = new HashMap<>();

    private final List<Term> terms = new ArrayList<>();

    private PatternSizes() {}

    static PatternSizes of(Term pattern) {
        PatternSizes sizes = new PatternSizes();
        sizes.constrain(pattern);
        return sizes;
    }

    private static Object key(Term term) {
        return term.kind == Term.Kind.VARIABLE ? (Object) term.number : term;
    }

    private Group group(Term term) {
        return groups.computeIfAbsent(key(term), unused -> new Group());
    }

    private void constrain(Term term) {
        terms.add(term);
        group(term).sizes.removeIf(size -> (term.bits != 0 && size != term.bits) || !term.fits(size));
        if (term.kind != Term.Kind.OPERATION) {
            return;
        }
        Op op = Objects.requireNonNull(term.op);
        Group common = null;
        for (int i = -1; i < term.operands.length; i++) {
            Signature.Type type =
                    i < 0 ? op.signature().result() : op.signature().operand(i);
            if (i >= 0) {
                constrain(term.operands[i]);
            }
            Group group = group(i < 0 ? term : term.operands[i]);
            int fixed = op == Op.LDEXP && i == 1 ? Integer.SIZE : type.size();
            int least = type.kind() == Signature.Kind.FLOAT ? Short.SIZE : ON_BOOLEANS.contains(op) ? 1 : Byte.SIZE;
            group.sizes.removeIf(size -> fixed > 0 ? size != fixed : size < least);
        }
        for (int i = -1; i < term.operands.length; i++) {
            if ((i < 0 ? op.signature().result() : op.signature().operand(i)).size() == Signature.COMMON_SIZE) {
                Group group = group(i < 0 ? term : term.operands[i]);
                common = common == null ? group : join(common, group);
            }
        }
    }

    private Group join(Group kept, Group other) {
        kept.sizes.retainAll(other.sizes);
        groups.replaceAll((key, group) -> group == other ? kept : group);
        return kept;
    }

    private Set<Group> distinctGroups() {
        Set<Group> distinct = new LinkedHashSet<>();
        terms.forEach(term -> distinct.add(group(term)));
        return distinct;
    }

    /** No less than the length of {@link #all}. */
    double count() {
        return distinctGroups().stream()
                .mapToDouble(group -> group.sizes.size())
                .reduce(1, (a, b) -> a * b);
    }

    List<ToIntFunction<Term>> all() {
        List<Map<Group, Integer>> choices = List.of(Map.of());
        for (Group group : distinctGroups()) {
            List<Map<Group, Integer>> longer = new ArrayList<>();
            for (Map<Group, Integer> start : choices) {
                for (int size : group.sizes) {
                    Map<Group, Integer> choice = new HashMap<>(start);
                    choice.put(group, size);
                    longer.add(choice);
                }
            }
            choices = longer;
        }
        return choices.stream()
                .<ToIntFunction<Term>>map(choice -> term -> Objects.requireNonNull(choice.get(group(term))))
                .filter(sizes -> terms.stream().allMatch(term -> hasHalves(term, sizes)))
                .toList();
    }

    private static boolean hasHalves(Term term, ToIntFunction<Term> sizes) {
        if (term.op == Op.PACK) {
            return sizes.applyAsInt(term) == 2 * sizes.applyAsInt(term.operands[0]);
        }
        boolean unpacks = term.op == Op.UNPACK_LOW || term.op == Op.UNPACK_HIGH;
        return !unpacks || 2 * sizes.applyAsInt(term) == sizes.applyAsInt(term.operands[0]);
    }
}
