package dev.dagsh.runtime.machine;

/** An assertion that failed in a user's code. Whoever called that code knows whose it is, and makes the fault. */
public final class FailedAssertion extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The reason is what the assertion says for itself, and may be empty. */
    public FailedAssertion(Place place, String reason) {
        super(place + (reason.isEmpty() ? "." : ": " + reason), null, false, false);
    }

    public String sentence(String subject) {
        return subject + " fails the assertion at " + getMessage();
    }

    public Fault toFault(Phrase subject) {
        return new Fault(FaultKind.ASSERTION, Phrase.of(subject, sentence("")));
    }
}
