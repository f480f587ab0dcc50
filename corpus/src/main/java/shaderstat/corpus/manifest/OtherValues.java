package shaderstat.corpus.manifest;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import shaderstat.ir.spirv.ModuleIndex;
import shaderstat.ir.spirv.SpirvModule;

/**
 * A specialization constant, with the values under which other code may run than under its default: a boolean's
 * opposite, for an integer each value that the module compares it with, and 1 for a number that is 0, since that ends a
 * loop at once or wipes out a product.
 *
 * @param name its id in decimal if it has no other
 * @param values Booleans or Longs, as a manifest gives them
 */
public record OtherValues(String name, int constantId, boolean isBoolean, List<Object> values) {
    private static final int INT_BITS = 32;

    /** Of each boolean and 32-bit number that is not among those {@code fixed}, by id. */
    public static List<OtherValues> of(SpirvModule module, Set<Integer> fixed) {
        ModuleIndex index = ModuleIndex.scan(module);
        List<ModuleIndex.SpecConstant> constants = index.specConstants();
        if (constants.isEmpty()) {
            return List.of();
        }
        Map<Integer, String> names = index.names();
        Comparisons comparisons = new Comparisons();
        comparisons.scan(module);
        List<OtherValues> all = new ArrayList<>();
        for (ModuleIndex.SpecConstant constant : constants) {
            long usual = comparisons.defaults.getOrDefault(constant.id(), 0L);
            List<Object> values = new ArrayList<>();
            boolean isBoolean = constant.typeOpcode() == SpvOpTypeBool;
            boolean isInteger = constant.typeOpcode() == SpvOpTypeInt && constant.bits() == INT_BITS;
            if (isBoolean) {
                values.add(usual == 0);
            } else if (isInteger) {
                values.addAll(comparisons.turningPoints(constant.id()));
                values.remove((Object) usual);
            }
            boolean isNumber = !isBoolean && constant.bits() == INT_BITS;
            if (isNumber && usual == 0 && values.isEmpty()) {
                values.add(1L);
            }
            if ((isBoolean || isNumber) && !fixed.contains(constant.constantId())) {
                String name = names.getOrDefault(constant.id(), "");
                all.add(new OtherValues(
                        name.isEmpty() ? "" + constant.constantId() : name, constant.constantId(), isBoolean, values));
            }
        }
        return all;
    }

    /** The literals that each integer constant is tested against. */
    private static final class Comparisons {
        final Map<Integer, Long> defaults = new HashMap<>();
        private final Map<Integer, Long> literals = new HashMap<>();
        /** The constant that a value is a copy or a conversion of; glslang converts a sign by adding 0. */
        private final Map<Integer, Integer> sources = new HashMap<>();

        private final Map<Integer, SortedSet<Long>> points = new HashMap<>();

        void scan(SpirvModule module) {
            int[] words = module.words();
            for (int at = SpirvModule.HEADER_WORDS; at < words.length; at = module.next(at)) {
                int opcode = words[at] & 0xffff;
                int length = module.next(at) - at;
                if (opcode == SpvOpSpecConstantTrue && length == 3) {
                    defaults.put(words[at + 2], 1L);
                } else if (opcode == SpvOpSpecConstant && length == 4) {
                    defaults.put(words[at + 2], (long) words[at + 3]);
                    sources.put(words[at + 2], words[at + 2]);
                } else if (opcode == SpvOpConstant && length == 4) {
                    literals.put(words[at + 2], (long) words[at + 3]);
                } else if ((opcode == SpvOpBitcast || opcode == SpvOpCopyObject) && length == 4) {
                    copy(words[at + 3], words[at + 2]);
                } else if (opcode == SpvOpSpecConstantOp && length == 6) {
                    binary(words[at + 3], words[at + 2], words[at + 4], words[at + 5]);
                } else if (opcode == SpvOpSwitch && length > 2) {
                    cases(words, at, length);
                } else if (length == 5) {
                    binary(opcode, words[at + 2], words[at + 3], words[at + 4]);
                }
            }
        }

        private void copy(int from, int to) {
            Integer source = sources.get(from);
            if (source != null) {
                sources.put(to, source);
            }
        }

        /** One past the last case leads to the default branch. */
        private void cases(int[] words, int at, int length) {
            long last = 0;
            for (int operand = 3; operand < length; operand += 2) {
                add(words[at + 1], words[at + operand]);
                last = Math.max(last, words[at + operand]);
            }
            add(words[at + 1], last + 1);
        }

        private void binary(int opcode, int result, int left, int right) {
            boolean literalFirst = literals.containsKey(left);
            int tested = literalFirst ? right : left;
            Long literal = literals.get(literalFirst ? left : right);
            Integer source = sources.get(tested);
            if (literal == null || source == null) {
                return;
            }
            long usual = defaults.getOrDefault(source, 0L);
            switch (opcode) {
                case SpvOpIAdd -> copy(literal == 0 ? tested : 0, result);
                case SpvOpBitwiseAnd -> add(tested, usual ^ literal);
                case SpvOpIEqual, SpvOpINotEqual -> add(tested, literal == usual ? usual + 1 : literal);
                case SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpSLessThanEqual, SpvOpULessThanEqual ->
                    addAcross(tested, usual, literalFirst ? literal - 1 : literal);
                case SpvOpSLessThan, SpvOpULessThan, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual ->
                    addAcross(tested, usual, literalFirst ? literal : literal - 1);
                default -> {}
            }
        }

        /** The nearest value on the other side of a bound, which lies between {@code below} and the next number. */
        private void addAcross(int tested, long usual, long below) {
            add(tested, usual <= below ? below + 1 : below);
        }

        private void add(int tested, long value) {
            Integer source = sources.get(tested);
            if (source != null) {
                points.computeIfAbsent(source, unused -> new TreeSet<>()).add((long) (int) value);
            }
        }

        SortedSet<Long> turningPoints(int constant) {
            return points.getOrDefault(constant, new TreeSet<>());
        }
    }
}
