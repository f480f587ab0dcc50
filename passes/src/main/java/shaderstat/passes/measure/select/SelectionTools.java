package shaderstat.passes.measure.select;

import shaderstat.passes.measure.analysis.AnalysedShader;

/** What the selections for one listing share. */
record SelectionTools(
        MachineBuilder builder,
        Expander expander,
        Branching branching,
        EntryValues values,
        Descriptors descriptors,
        QuadMode quads) {

    static SelectionTools of(AnalysedShader shader, MachineBuilder builder, Expander expander, Branching branching) {
        EntryValues values = new EntryValues(shader, builder);
        Descriptors descriptors = new Descriptors(shader, builder, values, expander);
        return new SelectionTools(
                builder, expander, branching, values, descriptors, new QuadMode(shader, builder, values, expander));
    }
}
