package shaderstat.stats;

/** Reports are published, and an absolute path tells of the machine and its user. */
public final class AbsolutePaths {
    private AbsolutePaths() {}

    /** A path, or a list of them with colons between, in which each absolute one is cut to its last part. */
    public static String shorten(String paths) {
        return paths.replaceAll("(^|:)(?:[A-Za-z]:)?[/\\\\](?:[^:]*[/\\\\](?=[^:]))?", "$1");
    }

    /** The same for the paths in a sentence. One in quotes may hold spaces. */
    public static String shortenWithin(String sentence) {
        return sentence.replaceAll("(?<=')(?:[A-Za-z]:)?[/\\\\][^']*[/\\\\](?=[^']+')", "")
                .replaceAll("(?<=^|[\\s(=:])(?:[A-Za-z]:)?[/\\\\]\\S*[/\\\\](?=\\S)", "");
    }
}
