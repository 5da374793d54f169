"""What PHP itself supplies. A project may define these too, as polyfills or as fakes for tests."""

import re

from gate.languages.php.names import CLASS, FUNCTION
from gate.support.text import word_set

_FUNCTION_FAMILIES = re.compile(
    r"(apcu?|array|ctype|curl|date|dns|filter|finfo|ftp|gc|gmp|grapheme|hash|iconv|idn|inet|intl"
    r"|json|ldap|libxml|mb|mt|mysqli|normalizer|ob|opcache|openssl|password|pcntl|pg|posix|preg"
    r"|proc|random|readline|sapi|session|simplexml|socket|sodium|spl|str|stream|timezone|xdebug"
    r"|xml|zlib)_|gz|bc(add|sub|mul|div|mod|pow|sqrt|comp|scale|ceil|floor|round)"
)
_CONSTANTS = re.compile(
    r"(PHP|E|T|M|JSON|CURL\w*|FILTER|ENT|PREG|SORT|LIBXML|STREAM|OPENSSL|PASSWORD|MB|LC|LOCK|GLOB)_"
    r"|STD(IN|OUT|ERR)$|SIG[A-Z]+$"
)
_CLASSES = word_set(
    """
    allowdynamicproperties argumentcounterror arithmeticerror assertionerror attribute collator
    compileerror curlstringfile deprecated divisionbyzeroerror error intldateformatter jsonexception
    jsonserializable locale nodiscard normalizer numberformatter override parseerror phptoken
    returntypewillchange sensitiveparameter sessionhandlerinterface stringable throwable typeerror
    unhandledmatcherror valueerror weakmap
    """
)
_FUNCTIONS = word_set(
    """
    abs acos acosh addcslashes addslashes arsort asin asinh asort assert assert_options atan atan2
    atanh base64_decode base64_encode base_convert basename bin2hex bindec boolval call_user_func
    call_user_func_array ceil chdir checkdate checkdnsrr chgrp chmod chop chown chr chroot
    chunk_split class_alias class_exists class_implements class_parents class_uses clearstatcache
    cli_get_process_title cli_set_process_title closedir closelog compact connection_aborted
    connection_status constant convert_uudecode convert_uuencode copy cos cosh count count_chars
    crc32 crypt current date debug_backtrace debug_print_backtrace debug_zval_dump decbin dechex
    decoct define defined deg2rad dir dirname disk_free_space disk_total_space diskfreespace dl
    doubleval end enum_exists error_clear_last error_get_last error_log error_reporting
    escapeshellarg escapeshellcmd exec exp explode expm1 extension_loaded extract fclose fdatasync
    fdiv feof fflush fgetc fgetcsv fgets file file_exists file_get_contents file_put_contents
    fileatime filectime filegroup fileinode filemtime fileowner fileperms filesize filetype floatval
    flock floor flush fmod fnmatch fopen forward_static_call forward_static_call_array fpassthru
    fpow fprintf fputcsv fputs fread fscanf fseek fsockopen fstat fsync ftell ftok ftruncate
    func_get_arg func_get_args func_num_args function_exists fwrite get_browser get_called_class
    get_cfg_var get_class get_class_methods get_class_vars get_current_user get_debug_type
    get_declared_classes get_declared_interfaces get_declared_traits get_defined_constants
    get_defined_functions get_defined_vars get_error_handler get_exception_handler
    get_extension_funcs get_headers get_html_translation_table get_include_path get_included_files
    get_loaded_extensions get_mangled_object_vars get_meta_tags get_object_vars get_parent_class
    get_required_files get_resource_id get_resource_type get_resources getallheaders getcwd getdate
    getenv gethostbyaddr gethostbyname gethostbynamel gethostname getimagesize
    getimagesizefromstring getlastmod getmxrr getmygid getmyinode getmypid getmyuid getopt
    getprotobyname getprotobynumber getrandmax getrusage getservbyname getservbyport gettext
    gettimeofday gettype glob gmdate gmmktime gmstrftime hash header header_register_callback
    header_remove headers_list headers_sent hebrev hex2bin hexdec highlight_file highlight_string
    hrtime html_entity_decode htmlentities htmlspecialchars htmlspecialchars_decode http_build_query
    http_get_last_response_headers http_response_code hypot idate ignore_user_abort
    image_type_to_extension image_type_to_mime_type implode in_array ini_alter ini_get ini_get_all
    ini_parse_quantity ini_restore ini_set intdiv interface_exists intval ip2long iptcembed
    iptcparse is_a is_array is_bool is_callable is_countable is_dir is_double is_executable is_file
    is_finite is_float is_infinite is_int is_integer is_iterable is_link is_long is_nan is_null
    is_numeric is_object is_readable is_resource is_scalar is_string is_subclass_of is_uploaded_file
    is_writable is_writeable iterator_apply iterator_count iterator_to_array join key key_exists
    krsort ksort lcfirst lcg_value lchgrp lchown levenshtein link linkinfo localeconv localtime log
    log10 log1p long2ip lstat ltrim mail max md5 md5_file memory_get_peak_usage memory_get_usage
    memory_reset_peak_usage metaphone method_exists microtime min mkdir mktime move_uploaded_file
    natcasesort natsort net_get_interfaces next nl2br nl_langinfo number_format octdec opendir
    openlog ord output_add_rewrite_var output_reset_rewrite_vars pack parse_ini_file
    parse_ini_string parse_str parse_url passthru pathinfo pclose pfsockopen php_ini_loaded_file
    php_ini_scanned_files php_sapi_name php_strip_whitespace php_uname phpcredits phpinfo phpversion
    pi popen pos pow prev print_r printf property_exists putenv quoted_printable_decode
    quoted_printable_encode quotemeta rad2deg rand range rawurldecode rawurlencode readdir readfile
    readgzfile readlink realpath realpath_cache_get realpath_cache_size register_shutdown_function
    register_tick_function rename request_parse_body reset restore_error_handler
    restore_exception_handler rewind rewinddir rmdir round rsort rtrim scandir serialize
    set_error_handler set_exception_handler set_file_buffer set_include_path set_time_limit
    setcookie setlocale setrawcookie settype sha1 sha1_file shell_exec show_source shuffle
    similar_text sin sinh sizeof sleep sort soundex sprintf sqrt srand sscanf stat strcasecmp strchr
    strcmp strcoll strcspn strftime strip_tags stripcslashes stripos stripslashes stristr strlen
    strnatcasecmp strnatcmp strncasecmp strncmp strpbrk strpos strptime strrchr strrev strripos
    strrpos strspn strstr strtok strtolower strtotime strtoupper strtr strval substr substr_compare
    substr_count substr_replace symlink sys_get_temp_dir sys_getloadavg syslog system tan tanh
    tempnam time time_nanosleep time_sleep_until tmpfile touch trait_exists trigger_error trim
    uasort ucfirst ucwords uksort umask uniqid unlink unpack unregister_tick_function unserialize
    urldecode urlencode user_error usleep usort utf8_decode utf8_encode var_dump var_export
    version_compare vfprintf vprintf vsprintf wordwrap
    """
)


def is_native(kind: str, name: str) -> bool:
    """Whether a global name may well be PHP's own."""
    if kind == FUNCTION:
        return name.lower() in _FUNCTIONS or _FUNCTION_FAMILIES.match(name.lower()) is not None
    return name.lower() in _CLASSES if kind == CLASS else _CONSTANTS.match(name) is not None
