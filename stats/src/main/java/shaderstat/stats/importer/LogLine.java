package shaderstat.stats.importer;

import java.util.List;

/**
 * A line of a shader-db log: a shader's path, a dash and the driver's message.
 *
 * @param path empty for a line that {@code run} or the driver printed for itself
 */
record LogLine(String path, String message) {
    /** All that radeonsi says of a shader that it gives up on. */
    static final String LLVM_FAILED = "LLVM compile failed";

    private static final String AFTER_PATH = " - ";
    private static final List<String> MESSAGE_SIGNS = List.of(
            StatisticsLine.AFTER_STAGE, StatisticsLine.RADEONSI, AFTER_PATH + StatisticsLine.NOUVEAU, LLVM_FAILED);

    /** A path may have a dash of its own, so the one that counts is found from the message. */
    static LogLine split(String printed) {
        String text = asLogged(printed);
        for (String sign : MESSAGE_SIGNS) {
            int pathEnd = text.lastIndexOf(AFTER_PATH, text.indexOf(sign));
            if (pathEnd > 0) {
                return new LogLine(path(text, pathEnd), text.substring(pathEnd + AFTER_PATH.length()));
            }
        }
        return new LogLine("", text);
    }

    /** The time in a line such as {@code Thread 0 took 12.34 seconds and compiled 56 shaders}, or 0. */
    double threadSeconds() {
        int took = message.indexOf(" took ");
        int from = took + " took ".length();
        int to = message.indexOf(" seconds", from);
        SpelledNumber seconds = message.contains("Thread ") && took >= 0 && to >= 0
                ? SpelledNumber.parse(message.substring(from, to))
                : null;
        return seconds == null ? 0 : seconds.value();
    }

    /** Without a terminal's colours, and with the dashes and spaces that a word processor replaces. */
    private static String asLogged(String text) {
        String plain = text.indexOf('\033') < 0 ? text : text.replaceAll("\033\\[[0-9;]*[mK]", "");
        return plain.replace('\u00a0', ' ').replace(" \u2013 ", AFTER_PATH).replace(" \u2014 ", AFTER_PATH);
    }

    /** The text before the dash, less the time stamp that a CI system puts before each line. A path may have spaces. */
    private static String path(String text, int end) {
        int from = 0;
        boolean hasColon = false;
        for (int at = 0; at < end && "0123456789-:.,+[]TZ ".indexOf(text.charAt(at)) >= 0; at++) {
            hasColon |= text.charAt(at) == ':';
            from = hasColon && text.charAt(at) == ' ' ? at + 1 : from;
        }
        return text.substring(from, end).strip();
    }
}
