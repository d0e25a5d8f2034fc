package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import org.jspecify.annotations.Nullable;

/** One thing that the orchestrator does. Whatever must deal with each kind is a {@link Visitor}. */
public sealed interface Op {
    /** A method for each kind, so that a new one does not compile until everything has dealt with it. */
    interface Visitor<X extends Exception> {
        void submit(Submit op) throws X;

        void beginScope(BeginScope op) throws X;

        void endScope() throws X;

        void nextRun() throws X;

        void mapInsert(MapInsert op) throws X;

        void mapErase(MapErase op) throws X;

        void access(Access op) throws X;
    }

    <X extends Exception> void accept(Visitor<X> visitor) throws X;

    /** One that stands by itself, and is about one tensor. */
    sealed interface OnTensor extends Op {
        Tensor tensor();
    }

    /** Submits the task with this number. */
    record Submit(int task) implements Op {
        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.submit(this);
        }
    }

    record BeginScope(boolean manual) implements Op {
        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.beginScope(this);
        }
    }

    record EndScope() implements Op {
        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.endScope();
        }
    }

    /** Starts a new run on the host. Every scope has been ended before it. */
    record NextRun() implements Op {
        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.nextRun();
        }
    }

    /** Puts an entry in the TensorMap by hand. An owner that is no earlier task counts as finished. */
    record MapInsert(View view, String owner, int run) implements OnTensor {
        @Override
        public Tensor tensor() {
            return view.tensor();
        }

        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.mapInsert(this);
        }
    }

    /** Erases one owner's entries on a tensor, or with no owner, all of them. */
    record MapErase(Tensor tensor, @Nullable String owner, int run) implements OnTensor {
        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.mapErase(this);
        }
    }

    /** {@code get} or {@code put}: the orchestrator itself reads, or writes, a view. */
    record Access(View view, boolean writes) implements OnTensor {
        @Override
        public Tensor tensor() {
            return view.tensor();
        }

        @Override
        public <X extends Exception> void accept(Visitor<X> visitor) throws X {
            visitor.access(this);
        }

        public String verb() {
            return writes ? "put" : "get";
        }

        @Override
        public String toString() {
            return verb() + " " + view;
        }
    }
}
