package dev.dagsh.kernel.ir;

import java.util.List;

/**
 * An expanded kernel.
 *
 * @param signature its parameter types in order, as they stand in a cache key
 * @param arrayNames the ndarrays and fields that it names
 */
public record Program(String signature, List<String> arrayNames, List<Statement> body) {}
