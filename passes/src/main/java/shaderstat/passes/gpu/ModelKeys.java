package shaderstat.passes.gpu;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** How enum constants are spelled in a model file. */
final class ModelKeys {
    private ModelKeys() {}

    /** {@code PUSH_CONSTANT} is {@code push-constant}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E>> Map<String, E> index(E[] constants) {
        Map<String, E> index = new LinkedHashMap<>();
        for (E constant : constants) {
            index.put(of(constant), constant);
        }
        return index;
    }
}
