package shaderstat.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Detail;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.Variable;

/** Details as text: {@code shared}, {@code buffer(set=0 binding=1)}, {@code plane(image sampler coordinate*2)}, {@code "OpName"}. */
final class Details {
    private static final int MAX_ROLE_REPEATS = 64;

    private Details() {}

    /** A variable is printed as its declaration has it. */
    static String print(Detail detail) {
        if (detail instanceof Resource resource) {
            return print(resource);
        }
        if (detail instanceof ImageAccess access) {
            return print(access);
        }
        if (detail instanceof Variable variable) {
            List<String> sizes = new ArrayList<>();
            for (int slot = 0; slot < variable.slots(); slot++) {
                sizes.add(Integer.toString(variable.bits(slot)));
            }
            return joinRepeats(sizes);
        }
        return detail instanceof Intrinsic intrinsic ? '"' + intrinsic.name() + '"' : Words.of((Space) detail);
    }

    private static String print(Resource resource) {
        StringJoiner parts = new StringJoiner(" ", "(", ")").setEmptyValue("");
        addUnlessNone(parts, "set=", resource.set());
        addUnlessNone(parts, "binding=", resource.binding());
        addUnlessNone(parts, "builtin=", resource.builtIn());
        for (Words.Flag qualifier : Words.QUALIFIERS) {
            if (resource.has(qualifier.bit())) {
                parts.add(qualifier.name());
            }
        }
        return Words.of(resource.space()) + parts;
    }

    private static void addUnlessNone(StringJoiner parts, String key, int value) {
        if (value != Resource.NONE) {
            parts.add(key + value);
        }
    }

    private static String print(ImageAccess access) {
        return Words.of(access.dim()) + "("
                + (access.arrayed() ? "arrayed " : "")
                + (access.multisampled() ? "multisampled " : "")
                + (access.sparse() ? "sparse " : "")
                + joinRepeats(access.roles().stream().map(Words::of).toList()) + ")";
    }

    private static String joinRepeats(List<String> words) {
        StringJoiner joined = new StringJoiner(" ");
        for (int start = 0, end = 0; start < words.size(); start = end) {
            while (end < words.size() && words.get(end).equals(words.get(start))) {
                end++;
            }
            joined.add(words.get(start) + (end - start > 1 ? "*" + (end - start) : ""));
        }
        return joined.toString();
    }

    /** Takes the detail that the opcode has, unless that is a variable. */
    static @Nullable Detail parse(Op op, Line line) {
        Class<? extends Detail> type = op.detailType();
        if (type == Space.class) {
            return line.expect(Space.values(), "a space");
        }
        if (type == Resource.class) {
            return resource(line);
        }
        if (type == ImageAccess.class) {
            return imageAccess(line);
        }
        if (type == Intrinsic.class) {
            if (!line.peek().startsWith("\"")) {
                throw line.unexpected("a quoted name");
            }
            String quoted = line.next();
            return new Intrinsic(quoted.substring(1, quoted.length() - 1));
        }
        return null;
    }

    private static Resource resource(Line line) {
        Space space = line.expect(Space.values(), "a space");
        if (!line.accept("(")) {
            return Resource.of(space);
        }
        Resource resource = new Resource(
                space,
                line.setting("set", Resource.NONE),
                line.setting("binding", Resource.NONE),
                line.setting("builtin", Resource.NONE),
                line.flags(Words.QUALIFIERS));
        line.expect(")");
        return resource;
    }

    private static ImageAccess imageAccess(Line line) {
        ImageAccess.Dim dim = line.expect(ImageAccess.Dim.values(), "an image's dimensions");
        line.expect("(");
        boolean arrayed = line.accept("arrayed");
        boolean multisampled = line.accept("multisampled");
        boolean sparse = line.accept("sparse");
        List<ImageAccess.Role> roles = new ArrayList<>();
        while (!line.accept(")")) {
            ImageAccess.Role role = line.expect(ImageAccess.Role.values(), "an operand's role");
            for (int count = line.repeats(MAX_ROLE_REPEATS); count > 0; count--) {
                roles.add(role);
            }
        }
        return new ImageAccess(dim, arrayed, multisampled, sparse, List.copyOf(roles));
    }
}
