package dev.dagsh.kernel.value;

/** A computation has no result in this model. That leaves a constant unfolded, or a split unverified. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public EvaluationException(String cause) {
        super(cause, null, false, false);
    }
}
