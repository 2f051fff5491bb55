// Tarn's statements. Queries and expressions are DuckDB's: here they are only runs of balanced
// pieces, in which the clauses that DuckDB lacks are picked out.
grammar TarnSql;

options { caseInsensitive = true; }

script : statement? (SEMICOLON statement?)* EOF ;

fragmentOnly : pieces? SEMICOLON* EOF ;

statement
  : SHOW TABLES                                                  # showTables
  | (DESCRIBE | DESC) TABLE? table=tableName timeTravel?         # describeTable
  | SUMMARIZE TABLE? table=tableName timeTravel?                 # summarizeTable
  | pieces                                                       # query
  ;

tableName : name DOT name (DOT name)? ;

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

name
  : WORD | QUOTED_NAME | CURRENT_TIME | INTERVAL | OF | SYSTEM_TIME | SYSTEM_VERSION | TABLES
  | TIMESTAMP | UNIT | VERSION
  ;

AS : 'as' ;
CURRENT_TIME : 'current_timestamp' | 'current_date' ;
DESC : 'desc' ;
DESCRIBE : 'describe' ;
FOR : 'for' ;
INTERVAL : 'interval' ;
OF : 'of' ;
SHOW : 'show' ;
SUMMARIZE : 'summarize' ;
SYSTEM_TIME : 'system_time' ;
SYSTEM_VERSION : 'system_version' ;
TABLE : 'table' ;
TABLES : 'tables' ;
TIMESTAMP : 'timestamp' ;
UNIT : ('year' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'milli'? 'second') 's'? ;
VERSION : 'version' ;

// A string, name or comment that is never closed runs to the end, as an editor should show it.
STRING
  : 'e\'' (~['\\] | '\\' . | '\'\'')* ('\'' | EOF)
  | [xb]? '\'' (~'\'' | '\'\'')* ('\'' | EOF)
  ;

// Its end depends on its tag, so SqlLexer reads on from here.
DOLLAR_STRING : '$' (LETTER (LETTER | [0-9])*)? '$' ;

QUOTED_NAME : '"' (~'"' | '""')* ('"' | EOF) ;
NUMBER : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('e' [+-]? DIGITS)? ;
PARAMETER : '$' (LETTER | [0-9])+ ;
WORD : LETTER (LETTER | [0-9$])* ;

LINE_COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;

// These nest; SqlLexer reads on from here.
BLOCK_COMMENT : '/*' -> channel(HIDDEN) ;

SPACE : [ \t\r\n\f\u000B\u00A0\u2000-\u200F\u202F\u205F\u2060\u3000\uFEFF]+ -> skip ;

CAST_TO : '::' ;
CLOSE : ')' ;
DOT : '.' ;
OPEN : '(' ;
SEMICOLON : ';' ;
SIGN : [+-] ;
SYMBOL : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;

fragment LETTER options { caseInsensitive = false; }
  : [a-zA-Z_\u0080-\u009F\u00A1-\u1FFF\u2010-\u202E\u2030-\u205E\u2061-\u2FFF\u3001-\uFEFE\uFF00-\uFFFF]
  ;
