package dev.tarn.app.ide.code;

import dev.tarn.engine.node.Input;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;

/** The names that a piece of SQL can use. */
public record SqlScope(
    List<Input> inputs,
    Map<String, Value.Scalar> params,
    List<SqlFunction> functions,
    List<TableName> tables) {}
