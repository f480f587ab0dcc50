package shaderstat.reports.diff;

import java.util.List;
import java.util.function.Predicate;
import shaderstat.stats.edit.FileVersions;

/**
 * What only the files can tell of the difference between two states of a corpus.
 *
 * @param inOneRepository whether the states are known to be of one corpus, even if they have no shader in common
 * @param edited whether a shader or anything that it reads has changed in more than comments and layout
 * @param compiledElsewhere whether a shader that fails is measured through a compiled file, or on a chip that has what
 *     it needs
 * @param unmeasured the changed files and lines that no shader holds
 * @param notes sentences for the reader: which commits were compared, and what else was compiled
 */
public record SourceChanges(
        FileVersions versions,
        boolean inOneRepository,
        Predicate<Counterparts> edited,
        Predicate<Row> compiledElsewhere,
        List<Unmeasured> unmeasured,
        List<String> notes) {}
