package shaderstat.stats;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Keeps environment values that look like credentials out of the database and the reports. */
public final class Secrets {
    /** What stands in place of such a value. */
    public static final String REDACTED = "<redacted>";

    private static final List<String> NAME_PARTS =
            List.of("TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "CREDENTIAL", "APIKEY", "COOKIE", "PRIVATE");
    /** Secret only as whole words, since KEY is also in KEYFRAME and PASS in BYPASS. */
    private static final List<String> NAME_WORDS =
            List.of("KEY", "KEYS", "PASS", "PWD", "PAT", "AUTH", "AUTHORIZATION", "JWT", "SESSION", "WEBHOOK", "DSN");

    private static final List<String> VALUE_PREFIXES = List.of(
            "ghp_",
            "gho_",
            "ghu_",
            "ghs_",
            "ghr_",
            "github_pat_",
            "glpat-",
            "glcbt-",
            "gldt-",
            "glrt-",
            "xox",
            "sk-",
            "AKIA",
            "ASIA",
            "AIza",
            "eyJ",
            "Bearer ",
            "Basic ",
            "-----BEGIN");
    /** Longer than any driver option's word, and shorter than the usual tokens. */
    private static final int RANDOM_WORD_LENGTH = 24;

    private Secrets() {}

    /** A sorted copy in which each secret-looking value is {@link #REDACTED}. */
    static Map<String, String> redact(Map<String, String> environment) {
        Map<String, String> safe = new TreeMap<>();
        for (Map.Entry<String, String> entry : environment.entrySet()) {
            boolean secret = isSecretName(entry.getKey()) || isSecretValue(entry.getValue());
            safe.put(entry.getKey(), secret ? REDACTED : entry.getValue());
        }
        return Collections.unmodifiableMap(safe);
    }

    private static boolean isSecretName(String name) {
        String words = "_" + name.toUpperCase(Locale.ROOT).replace('-', '_') + "_";
        return NAME_PARTS.stream().anyMatch(words::contains)
                || NAME_WORDS.stream().anyMatch(word -> words.contains("_" + word + "_"));
    }

    private static boolean isSecretValue(String value) {
        String lower = value.toLowerCase(Locale.ROOT);
        boolean urlWithLogin = value.contains("://") && value.indexOf('@') > value.indexOf("://");
        return urlWithLogin
                || lower.contains("token=")
                || lower.contains("password=")
                || VALUE_PREFIXES.stream().anyMatch(value::startsWith)
                || (!value.startsWith("/") && hasRandomWord(value));
    }

    private static boolean hasRandomWord(String value) {
        int length = 0;
        boolean digit = false;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            length = Character.isLetterOrDigit(c) || c == '+' ? length + 1 : 0;
            digit = length > 0 && (digit || Character.isDigit(c));
            if (digit && length >= RANDOM_WORD_LENGTH) {
                return true;
            }
        }
        return false;
    }
}
