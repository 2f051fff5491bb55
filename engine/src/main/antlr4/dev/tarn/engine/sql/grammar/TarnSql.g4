// Tarn's statements. Queries and expressions are DuckDB's: here they are only runs of balanced
// pieces, in which the clauses that DuckDB lacks are picked out.
grammar TarnSql;

options { caseInsensitive = true; }

script : statement? (SEMICOLON statement?)* EOF ;

fragmentOnly : pieces? SEMICOLON* EOF ;

sortKeysOnly : (sortKey (COMMA sortKey)* | OPEN sortKey (COMMA sortKey)* CLOSE) EOF ;

statement
  : SHOW TABLES ((IN | FROM) name)?                              # showTables
  | SHOW CREATE TABLE path                                       # showCreate
  | SHOW NAMESPACES                                              # showNamespaces
  | CREATE NAMESPACE (IF NOT EXISTS)? name                       # createNamespace
  | SHOW TBLPROPERTIES path                                      # showProperties
  | (DESCRIBE | DESC) TABLE? table=tableName timeTravel?         # describeTable
  | SUMMARIZE TABLE? table=tableName timeTravel?                 # summarizeTable
  | (BEGIN | START) TRANSACTION?                                 # begin
  | COMMIT TRANSACTION?                                          # commit
  | ROLLBACK TRANSACTION?                                        # rollback
  | CALL path OPEN (argument (COMMA argument)*)? CLOSE           # call
  | (CREATE (OR REPLACE)? | REPLACE) TABLE (IF NOT EXISTS)? path
      (OPEN field (COMMA field)* CLOSE)? tableClause* (AS pieces)?   # createTable
  | ALTER TABLE path alteration                                  # alterTable
  | ALTER TABLE path refAction                                   # alterRef
  | ALTER TABLE path RENAME TO path                              # renameTable
  | DROP TABLE (IF EXISTS)? path PURGE?                          # dropTable
  | INSERT (INTO | OVERWRITE) TABLE? path partition? (names | BY NAME)? pieces  # insert
  | TRUNCATE TABLE? path                                         # truncate
  | change                                                       # changeRows
  | queryStart piece*                                            # query
  ;

// A statement that starts with one of Tarn's verbs is never taken for a query, so that a mistake
// in it is marked where it stands.
queryStart
  : group
  | ~( SEMICOLON | OPEN | CLOSE | ALTER | BEGIN | CALL | COMMIT | CREATE | DROP | INSERT | REPLACE
     | ROLLBACK | START | DELETE | MERGE | TRUNCATE | UPDATE )
  ;

change
  : DELETE FROM changed (WHERE scalar)?                          # delete
  | UPDATE changed SET assignments (WHERE scalar)?               # update
  | MERGE INTO changed USING mergeSource ON scalar mergeClause+  # merge
  ;

changed : path alias? ;

// Without AS, few keywords are aliases: a DELETE that ends at WHERE must not run.
alias
  : AS name | WORD | QUOTED_NAME | BACKQUOTED_NAME
  | AFTER | BRANCH | DATA | FIRST | LAST | NAME | NAMESPACE | NAMESPACES | SNAPSHOT | SOURCE | TAG
  | TARGET | UNIT
  ;

mergeSource : (path (group | timeTravel)? | group | STRING) (alias names?)? ;

mergeClause
  : WHEN (MATCHED | NOT MATCHED (BY (TARGET | SOURCE))?) (AND scalar)? THEN mergeAction
  ;

mergeAction
  : DELETE
  | UPDATE SET (STAR | assignments)
  | INSERT (STAR | (OPEN path (COMMA path)* CLOSE)? VALUES OPEN scalar (COMMA scalar)* CLOSE)
  ;

assignments : path EQUALS scalar (COMMA path EQUALS scalar)* ;

// An expression that ends at a comma, or at the next clause of its statement.
scalar
  : ( group | brackets | DOT name | CASE scalar? (WHEN scalar THEN scalar)+ END
    | ~( SEMICOLON | OPEN | CLOSE | COMMA | OPEN_SQUARE | CLOSE_SQUARE | OPEN_CURLY | CLOSE_CURLY
       | DOT | CASE | END | THEN | WHEN | WHERE )
    )+
  ;

tableName : name DOT name (DOT name)? ;

path : name (DOT name)* ;

names : OPEN name (COMMA name)* CLOSE ;

partition : PARTITION OPEN partitionValue (COMMA partitionValue)* CLOSE ;

partitionValue : name (EQUALS literal)? ;

literal : SIGN? NUMBER | name? STRING | NULL | WORD ;

argument : (name ARROW)? expression ;

tableClause
  : USING name                                                   # using
  | PARTITIONED BY OPEN transform (COMMA transform)* CLOSE       # partitionedBy
  | COMMENT STRING                                               # tableComment
  | TBLPROPERTIES properties                                     # tableProperties
  ;

alteration
  : ADD PARTITION FIELD added=transform (AS name)?               # repartition
  | DROP PARTITION FIELD dropped=transform                       # repartition
  | REPLACE PARTITION FIELD dropped=transform WITH added=transform (AS name)?  # repartition
  | ADD (COLUMN | COLUMNS)? (newColumns | OPEN newColumns CLOSE) # addColumns
  | DROP (COLUMN | COLUMNS) (paths | OPEN paths CLOSE)           # dropColumns
  | RENAME COLUMN path TO name                                   # renameColumn
  | ALTER COLUMN? path columnChange+                             # alterColumn
  | WRITE (UNORDERED | DISTRIBUTED BY PARTITION ordering? | ordering)  # writeOrder
  | SET TBLPROPERTIES properties                                 # setProperties
  | UNSET TBLPROPERTIES (IF EXISTS)? OPEN propertyKey (COMMA propertyKey)* CLOSE  # unsetProperties
  ;

newColumns : newColumn (COMMA newColumn)* ;

newColumn : path fieldBody position? ;

paths : path (COMMA path)* ;

position : FIRST | AFTER name ;

columnChange : (SET DATA)? TYPE dataType | COMMENT STRING | (SET | DROP) NOT NULL | position ;

ordering : LOCALLY? ORDERED BY (sortKey (COMMA sortKey)* | OPEN sortKey (COMMA sortKey)* CLOSE) ;

sortKey : transform (ASC | DESC)? (NULLS (FIRST | LAST))? ;

refAction
  : (CREATE (OR REPLACE)? | REPLACE) (BRANCH | TAG) (IF NOT EXISTS)? name
      (AS OF VERSION id=NUMBER)? (RETAIN refAge=age)?
      (WITH SNAPSHOT RETENTION (count=NUMBER SNAPSHOTS snapshotAge=age? | snapshotAge=age))?
  | DROP (BRANCH | TAG) (IF EXISTS)? name
  ;

age : NUMBER UNIT ;

transform : path | name OPEN (NUMBER COMMA)? path (COMMA NUMBER)? CLOSE ;

properties : OPEN property (COMMA property)* CLOSE ;

property : propertyKey EQUALS? value=(STRING | NUMBER | WORD) ;

propertyKey : STRING | path ;

field : name COLON? fieldBody ;

fieldBody : dataType (NOT? NULL)? (COMMENT STRING)? ;

dataType
  : dataType OPEN_SQUARE NUMBER? CLOSE_SQUARE                    # listType
  | ARRAY LESS dataType GREATER                                  # arrayType
  | MAP (LESS dataType COMMA dataType GREATER | OPEN dataType COMMA dataType CLOSE)  # mapType
  | STRUCT (LESS field (COMMA field)* GREATER | OPEN field (COMMA field)* CLOSE)     # structType
  | (WORD | TIME | TIMESTAMP | INTERVAL) PRECISION? (OPEN NUMBER (COMMA NUMBER)? CLOSE)?
      ((WITH | WITHOUT) TIME ZONE)?                              # plainType
  ;

// One of a list: it ends at a comma that no bracket encloses.
expression
  : ( timeTravel | group | brackets
    | ~( SEMICOLON | OPEN | CLOSE | COMMA | ARROW | OPEN_SQUARE | CLOSE_SQUARE | OPEN_CURLY
       | CLOSE_CURLY )
    )+
  ;

brackets : (OPEN_SQUARE | OPEN_CURLY) (expression (COMMA expression)* COMMA?)? (CLOSE_SQUARE | CLOSE_CURLY) ;

pieces : piece+ ;

piece : timeTravel | group | ~(SEMICOLON | OPEN | CLOSE) ;

group : OPEN pieces? CLOSE ;

timeTravel
  : FOR? (VERSION | SYSTEM_VERSION) AS OF version                # versionAsOf
  | FOR? (TIMESTAMP | SYSTEM_TIME) AS OF instant                 # timestampAsOf
  ;

version : SIGN? NUMBER | STRING | PARAMETER | group ;

instant : term (SIGN term)* ;

term
  : INTERVAL (STRING | NUMBER | group) UNIT?
  | (name? (STRING | group) | NUMBER | PARAMETER | CURRENT_TIME) (CAST_TO name)?
  ;

// Any word, so that no keyword of this grammar is reserved.
name
  : ~( STRING | NUMBER | PARAMETER | ARROW | CAST_TO | CLOSE | CLOSE_CURLY | CLOSE_SQUARE | COLON
     | COMMA | DOT | EQUALS | GREATER | LESS | OPEN | OPEN_CURLY | OPEN_SQUARE | SEMICOLON | SIGN
     | STAR | SYMBOL )
  ;

ADD : 'add' ;
AFTER : 'after' ;
ALTER : 'alter' ;
AND : 'and' ;
ARRAY : 'array' ;
AS : 'as' ;
ASC : 'asc' ;
BEGIN : 'begin' ;
BRANCH : 'branch' ;
BY : 'by' ;
CALL : 'call' ;
CASE : 'case' ;
COLUMN : 'column' ;
COLUMNS : 'columns' ;
COMMENT : 'comment' ;
COMMIT : 'commit' ;
CREATE : 'create' ;
CURRENT_TIME : 'current_timestamp' | 'current_date' ;
DATA : 'data' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DESCRIBE : 'describe' ;
DISTRIBUTED : 'distributed' ;
DROP : 'drop' ;
END : 'end' ;
EXISTS : 'exists' ;
FIELD : 'field' ;
FIRST : 'first' ;
FOR : 'for' ;
FROM : 'from' ;
IF : 'if' ;
IN : 'in' ;
INSERT : 'insert' ;
INTERVAL : 'interval' ;
INTO : 'into' ;
LAST : 'last' ;
LOCALLY : 'locally' ;
MAP : 'map' ;
MATCHED : 'matched' ;
MERGE : 'merge' ;
NAME : 'name' ;
NAMESPACE : 'namespace' | 'database' | 'schema' ;
NAMESPACES : 'namespaces' | 'databases' | 'schemas' ;
NOT : 'not' ;
NULL : 'null' ;
NULLS : 'nulls' ;
OF : 'of' ;
ON : 'on' ;
OR : 'or' ;
ORDERED : 'ordered' ;
OVERWRITE : 'overwrite' ;
PARTITION : 'partition' ;
PARTITIONED : 'partitioned' ;
PRECISION : 'precision' ;
PURGE : 'purge' ;
RENAME : 'rename' ;
REPLACE : 'replace' ;
RETAIN : 'retain' ;
RETENTION : 'retention' ;
ROLLBACK : 'rollback' ;
SET : 'set' ;
SHOW : 'show' ;
SNAPSHOT : 'snapshot' ;
SNAPSHOTS : 'snapshots' ;
SOURCE : 'source' ;
START : 'start' ;
STRUCT : 'struct' ;
SUMMARIZE : 'summarize' ;
SYSTEM_TIME : 'system_time' ;
SYSTEM_VERSION : 'system_version' ;
TABLE : 'table' ;
TABLES : 'tables' ;
TAG : 'tag' ;
TARGET : 'target' ;
TBLPROPERTIES : 'tblproperties' ;
THEN : 'then' ;
TIME : 'time' ;
TIMESTAMP : 'timestamp' ;
TO : 'to' ;
TRANSACTION : 'transaction' ;
TRUNCATE : 'truncate' ;
TYPE : 'type' ;
UNIT : ('year' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'milli'? 'second') 's'? ;
UNORDERED : 'unordered' ;
UNSET : 'unset' ;
UPDATE : 'update' ;
USING : 'using' ;
VALUES : 'values' ;
VERSION : 'version' ;
WHEN : 'when' ;
WHERE : 'where' ;
WITH : 'with' ;
WITHOUT : 'without' ;
WRITE : 'write' ;
ZONE : 'zone' ;

// A string, name or comment that is never closed runs to the end, as an editor should show it.
STRING
  : 'e\'' (~['\\] | '\\' . | '\'\'')* ('\'' | EOF)
  | [xb]? '\'' (~'\'' | '\'\'')* ('\'' | EOF)
  ;

// Its end depends on its tag, so SqlLexer reads on from here.
DOLLAR_STRING : '$' (LETTER (LETTER | [0-9])*)? '$' ;

QUOTED_NAME : '"' (~'"' | '""')* ('"' | EOF) ;
BACKQUOTED_NAME : '`' (~'`' | '``')* '`' ;
NUMBER : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('e' [+-]? DIGITS)? ;
PARAMETER : '$' (LETTER | [0-9])+ ;
WORD : LETTER (LETTER | [0-9$])* ;

LINE_COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;

// These nest; SqlLexer reads on from here.
BLOCK_COMMENT : '/*' -> channel(HIDDEN) ;

SPACE : [ \t\r\n\f\u000B\u00A0\u2000-\u200F\u202F\u205F\u2060\u3000\uFEFF]+ -> skip ;

ARROW : '=>' ;
CAST_TO : '::' ;
CLOSE : ')' ;
CLOSE_CURLY : '}' ;
CLOSE_SQUARE : ']' ;
COLON : ':' ;
COMMA : ',' ;
DOT : '.' ;
EQUALS : '=' ;
GREATER : '>' ;
LESS : '<' ;
OPEN : '(' ;
OPEN_CURLY : '{' ;
OPEN_SQUARE : '[' ;
SEMICOLON : ';' ;
SIGN : [+-] ;
STAR : '*' ;
SYMBOL : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;

fragment LETTER options { caseInsensitive = false; }
  : [a-zA-Z_\u0080-\u009F\u00A1-\u1FFF\u2010-\u202E\u2030-\u205E\u2061-\u2FFF\u3001-\uFEFE\uFF00-\uFFFF]
  ;
