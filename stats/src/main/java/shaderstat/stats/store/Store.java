package shaderstat.stats.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunSelector;
import shaderstat.stats.RunTable;

/**
 * A database of runs. Each call is one transaction, so a run is whole or absent, and any number of processes may use
 * the file at once. One instance is for one thread.
 */
public final class Store implements AutoCloseable {
    private final Database database;
    private final Catalogue catalogue;
    private final RunRecords records;
    private final boolean hasChunks;

    Store(Database database, Catalogue catalogue) {
        this.database = database;
        this.catalogue = catalogue;
        this.records = new RunRecords(database);
        try {
            hasChunks = Schema.bringUpToDate(database) == 1;
        } catch (InputException e) {
            database.close();
            throw e;
        }
    }

    /** Does the slow part of opening any store, so that a caller can have it done while it is busy otherwise. */
    public static void loadDriver() throws SQLException {
        Database.loadDriver();
    }

    /** Opens a database that must exist. */
    public static Store open(Path file, Catalogue catalogue) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(file + ": no such database; record a run first, or name another with --db");
        }
        return new Store(new Database(file, false), catalogue);
    }

    /** Opens a database to add to, and makes it if need be. Fails now, and not after the work, if it is read-only. */
    public static Store create(Path file, Catalogue catalogue) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new InputException(file + ": is a folder; --db names the database's file");
        }
        if (!Files.isDirectory(folder)) {
            throw new InputException(file + ": its folder does not exist");
        }
        if (!Files.isWritable(folder) || (Files.exists(file) && !Files.isWritable(file))) {
            throw new InputException(file + ": " + Database.READ_ONLY);
        }
        return new Store(new Database(file, true), catalogue);
    }

    /** Every run, oldest first. */
    public List<StoredRun> runs() {
        return database.read(records::all);
    }

    public boolean has(String name) {
        return !database.read(() -> records.named(name)).isEmpty();
    }

    public RunInfo info(String name) {
        return database.read(() -> find(name).info());
    }

    public Run run(String name) {
        return run(name, null);
    }

    /** {@code partner} is shared with other loads from the same file. */
    public Run run(String name, @Nullable SharedResults partner) {
        return database.read(() -> {
            StoredRun stored = find(name);
            RunTable table = hasChunks
                    ? ChunkedRuns.read(database, stored, catalogue)
                    : new ResultReader(database, stored, catalogue, partner).read();
            if (table == null && partner != null && !hasChunks) {
                // Another process may have pruned since the partner's load, and given the ids to other results.
                table = new ResultReader(database, stored, catalogue, null).read();
            }
            if (table == null) {
                throw database.error("run '" + name + "' is damaged: its results are not those that were stored");
            }
            return new Run(stored.info(), table);
        });
    }

    private StoredRun find(String name) throws SQLException {
        List<StoredRun> found = records.named(name);
        if (!found.isEmpty()) {
            return found.get(0);
        }
        List<String> names = new ArrayList<>();
        for (StoredRun run : records.all()) {
            names.add(run.info().name());
        }
        throw new InputException(database.file() + ": no run named '" + name + "'", name, names);
    }

    /**
     * Refuses names that {@link #addAll} would refuse, so that a caller can ask before it does the work.
     *
     * @param replaceable which of the runs that are in the way may be replaced
     */
    public void requireFree(List<String> names, Predicate<RunInfo> replaceable) {
        requireFree(names, "", replaceable);
    }

    /** For runs of a known branch, which may take a name from another branch's. */
    public NameClaim requireFree(List<String> names, String branch, Predicate<RunInfo> replaceable) {
        return database.read(() -> claim(names, branch, replaceable));
    }

    public void add(Run run, boolean replace) {
        addAll(List.of(run), replace);
    }

    /** Adds all of the runs or none. If {@code replace} is set, they replace the runs of their names, for every GPU. */
    public void addAll(List<Run> runs, boolean replace) {
        addAll(runs, old -> replace);
    }

    /** For a command that may replace only some runs, such as those that it made itself. */
    public void addAll(List<Run> runs, Predicate<RunInfo> replaceable) {
        Map<String, List<String>> namesByBranch = new LinkedHashMap<>();
        for (Run run : runs) {
            namesByBranch
                    .computeIfAbsent(run.info().origin().branch(), unused -> new ArrayList<>())
                    .add(run.info().name());
        }
        database.write(() -> {
            boolean removed = false;
            for (Map.Entry<String, List<String>> names : namesByBranch.entrySet()) {
                NameClaim claim = claim(names.getValue(), names.getKey(), replaceable);
                for (RunInfo old : claim.replaced()) {
                    delete(old.name());
                    removed = true;
                }
                for (RunInfo old : claim.displaced()) {
                    database.update("UPDATE run SET name = ? WHERE name = ?", NameClaim.displacedName(old), old.name());
                }
            }
            ResultWriter previous = null;
            for (Run run : runs) {
                ResultWriter writer = new ResultWriter(database, records.insert(run), run.table());
                writer.write(previous);
                previous = writer;
            }
            if (removed) {
                removeUnusedResults();
            }
        });
    }

    private NameClaim claim(List<String> names, String branch, Predicate<RunInfo> replaceable) throws SQLException {
        names.forEach(RunSelector::requireOrdinaryName);
        NameClaim claim = NameClaim.of(names, branch, replaceable, records.all());
        if (!claim.blocking().isEmpty()) {
            throw database.error("there is already a run named '"
                    + claim.blocking().get(0).name() + "'; choose another name, or give --replace");
        }
        return claim;
    }

    /** Removes all of the runs or none, and then gives the free space back to the file system. */
    public void remove(List<String> names) {
        // Free pages with nothing to remove are what a process that was killed between the two steps leaves.
        if (names.isEmpty() && database.read(() -> database.number("PRAGMA freelist_count")) == 0) {
            return;
        }
        database.write(() -> {
            for (String name : names) {
                delete(name);
            }
            removeUnusedResults();
        });
        try {
            database.vacuum();
        } catch (InputException e) {
            throw new InputException(e.getMessage() + "; the runs are removed, but the file could not be shrunk", e);
        }
    }

    private void delete(String name) throws SQLException {
        database.update("DELETE FROM run WHERE name = ?", name);
    }

    private void removeUnusedResults() throws SQLException {
        database.execute("""
                DELETE FROM result WHERE id NOT IN (SELECT result FROM run_result);
                DELETE FROM shader WHERE NOT EXISTS
                    (SELECT 1 FROM run CROSS JOIN run_result ON run_result.run = run.id AND shader = shader.id)""");
    }

    @Override
    public void close() {
        database.close();
    }
}
