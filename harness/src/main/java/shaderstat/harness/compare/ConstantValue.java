package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.manifest.OtherValues;
import shaderstat.ir.ShaderException;

/** One value of one specialization constant, as the side before and the side after call it. */
record ConstantValue(@Nullable String nameBefore, Object valueBefore, String nameAfter, Object value) {
    /** A side that lacks a constant is compiled as it is, since Vulkan ignores a value that no constant takes. */
    static List<ConstantValue> toTry(ShaderEdits.Edit edit) {
        List<OtherValues> was = otherValues(edit.before().stages().get(0));
        List<OtherValues> is = otherValues(edit.after().stages().get(0));
        List<ConstantValue> settings = new ArrayList<>();
        for (OtherValues now : is) {
            OtherValues old = formerSelf(now, was, is);
            if (old != null && now.isBoolean() && !old.name().equals(now.name())) {
                // It may have been turned round too, as from LATE to EARLY. The two defaults are compared already.
                settings.add(new ConstantValue(
                        old.name(),
                        old.values().get(0),
                        now.name(),
                        now.values().get(0)));
                continue;
            }
            Set<Object> values = new LinkedHashSet<>(now.values());
            if (old != null) {
                values.addAll(old.values());
            }
            values.forEach(value ->
                    settings.add(new ConstantValue(old == null ? null : old.name(), value, now.name(), value)));
        }
        return settings;
    }

    /** The constant of the same name; or else one whose name is gone, if it has the same id or there is no other. */
    private static @Nullable OtherValues formerSelf(OtherValues now, List<OtherValues> was, List<OtherValues> is) {
        List<OtherValues> gone = withoutNamesake(was, is, now.isBoolean());
        boolean noOther =
                gone.size() == 1 && withoutNamesake(is, was, now.isBoolean()).size() == 1;
        return Stream.concat(
                        was.stream()
                                .filter(old -> old.isBoolean() == now.isBoolean()
                                        && old.name().equals(now.name())),
                        gone.stream().filter(old -> noOther || old.constantId() == now.constantId()))
                .findFirst()
                .orElse(null);
    }

    private static List<OtherValues> withoutNamesake(
            List<OtherValues> constants, List<OtherValues> others, boolean booleans) {
        return constants.stream()
                .filter(each -> each.isBoolean() == booleans
                        && others.stream().noneMatch(other -> other.name().equals(each.name())))
                .toList();
    }

    private static List<OtherValues> otherValues(JobStage stage) {
        try {
            StageInput input = stage.load();
            return OtherValues.of(input.module(), input.specialization().keySet());
        } catch (ShaderException e) {
            // An OpenGL driver takes sources that have no SPIR-V, and so no constants.
            return List.of();
        }
    }

    /** Each combination with one more setting, of a later constant. */
    static List<List<ConstantValue>> extended(List<List<ConstantValue>> combinations, List<ConstantValue> settings) {
        List<List<ConstantValue>> longer = new ArrayList<>();
        for (List<ConstantValue> combination : combinations) {
            ConstantValue last = combination.get(combination.size() - 1);
            for (ConstantValue next : settings.subList(settings.indexOf(last), settings.size())) {
                if (!next.nameAfter.equals(last.nameAfter)) {
                    List<ConstantValue> one = new ArrayList<>(combination);
                    one.add(next);
                    longer.add(one);
                }
            }
        }
        return longer;
    }
}
