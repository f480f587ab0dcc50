package shaderstat.corpus.source;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.conditional.Conditionals;
import shaderstat.corpus.conditional.Directives;
import shaderstat.ir.ShaderException;

/** Adds to a compiler's error the line that it is about, and the macro that is missing if that is the likely cause. */
public final class Diagnosis {
    private static final int MAX_QUOTED = 120;
    private static final Pattern PLACE = Pattern.compile("(.+?):(\\d{1,8}): ");
    private static final Pattern MACRO_NAME = Pattern.compile("(?<![\\w.])(?!SV_|GL_)[A-Z][A-Z0-9_]+\\b");
    private static final Pattern UNDECLARED = Pattern.compile(
            "'(\\w+)' : (?:undeclared identifier|unknown variable)|(?:undeclared identifier|unknown type name) '(\\w+)'");

    private static final Pattern UNDEFINED_IN_CONDITION = Pattern.compile("undefined macro in expression.* (\\w+)$");

    private Diagnosis() {}

    public static ShaderException of(ShaderException error, SourceCompile compilation) {
        String reason = String.valueOf(error.getMessage());
        Matcher place = PLACE.matcher(reason);
        Map<String, String> texts = compilation.program().texts();
        String text = place.lookingAt() ? texts.get(place.group(1)) : null;
        if (text == null) {
            return error;
        }
        String line = new SourceText(text)
                .code()
                .lines()
                .skip(Math.max(0, Integer.parseInt(place.group(2)) - 1))
                .findFirst()
                .orElse("")
                .strip()
                .replaceAll("[\\s\\p{Cntrl}]+", " ");
        if (line.isEmpty()) {
            return error;
        }
        String missing = error.kind() == ShaderException.Kind.INVALID
                ? missingMacro(reason, line, texts, compilation.macros())
                        .map(name -> "; nothing defines " + name)
                        .orElse("")
                : "";
        String quoted = line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line;
        return new ShaderException(error.kind(), reason + missing + " [in: " + quoted + "]");
    }

    /** A compiler names an undeclared value, but of a missing type it says only that the syntax is wrong. */
    private static Optional<String> missingMacro(
            String reason, String line, Map<String, String> texts, Map<String, String> macros) {
        Matcher undeclared = UNDECLARED.matcher(reason);
        if (undeclared.find()) {
            return Optional.of(undeclared.group(undeclared.group(1) != null ? 1 : 2))
                    .filter(MACRO_NAME.asMatchPredicate());
        }
        Matcher inCondition = UNDEFINED_IN_CONDITION.matcher(reason);
        if (inCondition.find()) {
            return Optional.of(inCondition.group(1));
        }
        if (!reason.contains("syntax error, unexpected IDENTIFIER")) {
            return Optional.empty();
        }
        Set<String> defined = defined(texts, macros);
        return MACRO_NAME
                .matcher(line)
                .results()
                .filter(word -> line.substring(word.end()).matches(" \\w.*"))
                .map(MatchResult::group)
                .filter(word -> !defined.contains(word))
                .filter(word -> texts.values().stream().noneMatch(text -> text.contains("struct " + word)))
                .findFirst();
    }

    /** The macros that this permutation defines anywhere. */
    private static Set<String> defined(Map<String, String> texts, Map<String, String> macros) {
        Set<String> defined = new HashSet<>(macros.keySet());
        List<Directives> files = texts.entrySet().stream()
                .map(text -> Directives.of(text.getKey(), text.getValue()))
                .toList();
        Conditionals.walk(files, macros, (file, index, reach, cause) -> {
            if (reach.compareTo(Conditionals.Reach.UNDECIDED) >= 0
                    && index < file.all().size()
                    && file.all().get(index).keyword().equals("define")) {
                file.all().get(index).operands().stream().findFirst().ifPresent(defined::add);
            }
        });
        return defined;
    }
}
