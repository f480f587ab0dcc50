package shaderstat.corpus.conditional;

import org.jspecify.annotations.Nullable;

/**
 * What an expression of the preprocessor comes to.
 *
 * @param number null where only the compiler could tell
 * @param switchable whether a macro that is defined from outside the sources could make it something else
 */
record MacroValue(@Nullable Long number, boolean switchable) {
    static final MacroValue UNKNOWN = new MacroValue(null, true);

    static MacroValue of(boolean truth, boolean switchable) {
        return new MacroValue(truth ? 1L : 0L, switchable);
    }

    boolean isFalse() {
        return number != null && number == 0;
    }

    boolean isTrue() {
        return number != null && number != 0;
    }

    MacroValue not() {
        return number == null ? this : of(number == 0, switchable);
    }

    MacroValue and(MacroValue other) {
        if (isFalse() || other.isFalse()) {
            return of(false, (!isFalse() || switchable) && (!other.isFalse() || other.switchable));
        }
        return isTrue() && other.isTrue() ? of(true, switchable || other.switchable) : UNKNOWN;
    }

    MacroValue or(MacroValue other) {
        return not().and(other.not()).not();
    }
}
